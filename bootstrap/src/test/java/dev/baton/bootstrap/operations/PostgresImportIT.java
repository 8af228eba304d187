package dev.baton.bootstrap.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bootstrap.support.Jar;
import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

/** Tests {@code baton.copy-from} with the packaged jar. */
@Tag("slow")
class PostgresImportIT {
  @ParameterizedTest
  @MethodSource("dev.baton.bootstrap.operations.StoredDataIT#listVersions")
  void importsEachVersionOnceAndLeavesSourceUnchanged(Path version, @TempDir Path directory)
      throws IOException {
    Path file = directory.resolve("baton.mv.db");
    try (InputStream backup =
        new GZIPInputStream(Files.newInputStream(version.resolve("baton.mv.db.gz")))) {
      Files.copy(backup, file);
    }
    byte[] before = Files.readAllBytes(file);

    try (TestDatabase postgres = TestDatabase.createPostgres()) {
      assertThat(runImport(directory, postgres, 0))
          .contains("Copied and checked")
          .containsPattern("ledger: (\\d+) of \\1 rows");
      assertThat(runImport(directory, postgres, 1)).contains("holds data").doesNotContain("\tat ");

      assertThat(file).hasBinaryContent(before);
      assertThat(directory.toFile().list()).hasSize(1);
      SampleHistory.assertDataIntact(
          postgres,
          JsonMapper.shared().readValue(version.resolve("h2.json"), SampleHistory.Expected.class));
    }
  }

  @Test
  void rejectsFileInUseAndImportsLastCommitAfterCrash() {
    try (TestDatabase h2 = TestDatabase.createH2();
        TestDatabase postgres = TestDatabase.createPostgres()) {
      Path directory = StoredDataIT.getDatabaseFile(h2).getParent();
      String receipt;
      try (Jar running = Jar.start(h2);
          Jar second = Jar.launch(0, h2)) {
        assertThat(runImport(directory, postgres, 1))
            .contains("A Baton is running")
            .doesNotContain("\tat ");
        second.process().onExit().join();
        assertThat(second.readOutput())
            .contains("another Baton, has the H2 file open")
            .doesNotContain("\tat ");

        ApiClient ada = running.api().asUser("ada");
        ada.post(
                "/api/growth/tasks/"
                    + ada.defineTask("{'evaluator':'checkin','period':'ONCE','points':3}")
                    + "/check-ins",
                "")
            .assertOk();
        receipt = ada.get("/api/growth/completions").getText("items/0/receipt");
      }

      runImport(directory, postgres, 0);

      try (Node importedNode = Node.start(postgres, new TestClock())) {
        assertThat(importedNode.api().asUser("ada").getBalance()).isEqualTo(3);
        assertThat(ReceiptsIT.verifyClaims(receipt, importedNode.api()))
            .containsEntry("sub", "ada");
      }
    }
  }

  private static String runImport(Path directory, TestDatabase postgres, int expectedExitCode) {
    try (Jar jar = Jar.launch(0, postgres, "--baton.copy-from=" + directory)) {
      assertThat(jar.process().onExit().orTimeout(3, TimeUnit.MINUTES).join().exitValue())
          .as(jar::readOutput)
          .isEqualTo(expectedExitCode);
      return jar.readOutput();
    }
  }
}
