package dev.baton.persistence;

class H2StorageTest extends JpaStorageContract {
  H2StorageTest() {
    super(TestDatabase::createH2);
  }
}
