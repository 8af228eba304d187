package dev.baton.persistence.key;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(name = "keyring")
class KeyEntity {
  @Id String name;
  String material;

  KeyEntity() {}

  KeyEntity(String name, String material) {
    this.name = name;
    this.material = material;
  }
}
