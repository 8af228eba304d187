package dev.baton.persistence.key;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(name = "shared_secret")
class SigningSecretEntity {
  static final int SINGLETON_ID = 1;

  @Id int id = SINGLETON_ID;
  String secret;

  SigningSecretEntity() {}

  SigningSecretEntity(String secret) {
    this.secret = secret;
  }
}
