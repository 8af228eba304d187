package dev.baton.persistence;

class PostgresStorageTest extends JpaStorageContract {
  PostgresStorageTest() {
    super(TestDatabase::createPostgres);
  }
}
