package dev.baton.bootstrap.operations;

import dev.baton.bootstrap.faults.PostgresServer;
import dev.baton.persistence.TestDatabase;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

/** Restores a backup from each released version. {@link NewFixture} writes them. */
class StoredDataIT {
  static final Path FIXTURE_DIRECTORY = Path.of("src", "test", "resources", "stored");
  private static final JsonMapper JSON = JsonMapper.shared();

  @ParameterizedTest
  @MethodSource("listVersions")
  void restoresH2Backup(Path version) throws IOException {
    try (TestDatabase h2 = TestDatabase.createH2();
        InputStream backup =
            new GZIPInputStream(Files.newInputStream(version.resolve("baton.mv.db.gz")))) {
      Files.createDirectories(getDatabaseFile(h2).getParent());
      Files.copy(backup, getDatabaseFile(h2));
      SampleHistory.assertDataIntact(
          h2, JSON.readValue(version.resolve("h2.json"), SampleHistory.Expected.class));
    }
  }

  @ParameterizedTest
  @MethodSource("listVersions")
  void restoresPostgresDump(Path version) throws IOException {
    try (PostgresServer cluster = new PostgresServer()) {
      cluster.runProgramWithInput(
          Files.readString(version.resolve("postgres.sql")),
          "psql",
          "--quiet",
          "--set=ON_ERROR_STOP=1");
      SampleHistory.assertDataIntact(
          cluster.getDatabase(),
          JSON.readValue(version.resolve("postgres.json"), SampleHistory.Expected.class));
    }
  }

  static Stream<Path> listVersions() {
    return Stream.of(FIXTURE_DIRECTORY.toFile().listFiles(File::isDirectory)).map(File::toPath);
  }

  static Path getDatabaseFile(TestDatabase h2) {
    return Path.of(h2.arguments().get(0).split("=", 2)[1], "baton.mv.db");
  }
}
