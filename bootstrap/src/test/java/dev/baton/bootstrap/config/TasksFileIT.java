package dev.baton.bootstrap.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.application.service.task.SyncTasksFileUseCase;
import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TasksFileIT {
  private static final String BASELINE_YAML =
      """
      tasks:
        - task_key: check-in
          evaluator: checkin
          period: DAILY
          points: 2
        - task_key: read
          title: 阅读案例
          evaluator: dwell
          period: DAILY
          points: 10
          need_seconds: 30
          cases: ["007"]
          opens_at: 2026-01-01T00:00:00Z
          enabled: true
      """;

  @AutoClose private static final Node node = Node.start(TestDatabase.createH2(), new TestClock());

  @TempDir private Path directory;
  private String baselineCatalog;

  @BeforeEach
  void loadBaselineFile() throws IOException {
    loadFile(BASELINE_YAML.getBytes(UTF_8));
    baselineCatalog = fetchCatalog();
    assertThat(baselineCatalog).contains("阅读案例", "\"007\"");
  }

  static Stream<Named<byte[]>> listEquivalentFiles() {
    return Stream.of(
        Named.of("a byte-order mark", ("\uFEFF" + BASELINE_YAML).getBytes(UTF_8)),
        Named.of("UTF-16", ("\uFEFF" + BASELINE_YAML).getBytes(StandardCharsets.UTF_16LE)),
        Named.of("CRLF", replaceInBaseline("\n", "\r\n")),
        Named.of("a document marker", replaceInBaseline("tasks:", "---\n# Ours\ntasks:")),
        Named.of("a lower-case period", replaceInBaseline("DAILY", "daily")),
        Named.of("a capital evaluator", replaceInBaseline("dwell", "Dwell")),
        Named.of("a quoted number", replaceInBaseline("30", "'30'")),
        Named.of("a decimal point", replaceInBaseline("30", "30.0")),
        Named.of("a bare id with zeros", replaceInBaseline("\"007\"", "007")),
        Named.of("another offset", replaceInBaseline("T00:00:00Z", " 08:00:00+08:00")),
        Named.of("an offset with no colon", replaceInBaseline("T00:00:00Z", "T05:30:00+0530")),
        Named.of("yes", replaceInBaseline("true", "yes")),
        Named.of("an empty optional field", replaceInBaseline("enabled: true", "zone:")),
        Named.of("a merge key", replaceInBaseline("points: 10", "<<: {points: 10}")));
  }

  @ParameterizedTest
  @MethodSource("listEquivalentFiles")
  void equivalentSyntaxLoadsSameCatalog(byte[] file) throws IOException {
    loadFile("tasks: []".getBytes(UTF_8));
    assertThat(fetchCatalog()).isNotEqualTo(baselineCatalog);
    loadFile(file);
    assertThat(fetchCatalog()).isEqualTo(baselineCatalog);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          need_seconds: 30  | need_secs: 30     | Task read: need_secs is not a known field
          need_seconds: 30  | need_seconds: 0   | Task read: need_seconds must be a whole number
          need_seconds: 30  | need_seconds: 30s | Task read: need_seconds must be a whole number
          need_seconds: 30  | zone: UTC         | Task read: need_seconds is required
          points: 10        | points: 1,000     | Task read: points must be a whole number
          enabled: true     | zone: Beijing     | Task read: zone must be an IANA zone
          enabled: true     | closes_at: 2025-01-01T00:00Z | Task read: closes_at must be later
          T00:00:00Z        | T00:00:00         | Task read: opens_at must be
          2026-01-01        | 2026-02-30        | Task read: opens_at must be
          dwell             | coverage          | Task read: need_seconds is not a known field
          DAILY             | WEEKLY            | Task check-in: period cannot change
          task_key: read    | task_key: check-in | Task check-in: task_key is used by two tasks
          task_key: read    | zone: UTC         | Task number 2: task_key is required
          enabled: true     | points: 11        | duplicate key points
          title: 阅读案例    | title: Read: one  | line 7
          tasks:            | task:             | task is not a known field
          title: 阅读案例    | title: !!int one  | cannot be loaded
          title: 阅读案例    | title: !!java.io.File a | line 7
          enabled: true     | meta: &a {a: [*a, *a]} | Task read: meta may nest
          enabled: true     | meta: text        | Task read: meta must be an object
          enabled: true     | requires: [read]  | Task read: requires forms a cycle
          points: 10        | points: &a [[*a]] | Task read: points must be a whole number
          """)
  void reportsErrorAndKeepsCatalog(String from, String to, String message) {
    byte[] file = BASELINE_YAML.replace("points: 2", "points: 3").replace(from, to).getBytes(UTF_8);
    assertThatThrownBy(() -> loadFile(file))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll("tasks.yaml", message);
    assertThat(fetchCatalog()).isEqualTo(baselineCatalog);
  }

  @Test
  void fileWithAllTasksCommentedOutHasNoTasks() throws IOException {
    loadFile(replaceInBaseline("\n ", "\n#"));
    assertThat(fetchCatalog()).doesNotContain("\"enabled\":true");
  }

  @Test
  void metaPreservesJsonTypes() throws IOException {
    loadFile(
        replaceInBaseline(
            "enabled: true",
            "meta: {n: 3, x: 1.5, on: true, id: 007, q: '3', no: no, in: [1, {d: 2027-01-01}]}"));
    assertThat(fetchCatalog())
        .contains(
            "{'n':3,'x':1.5,'on':true,'id':'007','q':'3','no':'no','in':[1,{'d':'2027-01-01'}]}"
                .replace('\'', '"'));
  }

  @Test
  void emptyMissingOrLegacyEncodedFileDisablesNoTask() {
    assertThatThrownBy(() -> loadFile(new byte[0])).hasMessageContaining("tasks is required");
    assertThatThrownBy(() -> loadFile(BASELINE_YAML.getBytes(Charset.forName("GBK"))))
        .hasMessageContaining("Save it as UTF-8");
    assertThatThrownBy(() ->
            TasksFile.fromLocation("missing.yaml")
                .loadInto(node.getBean(SyncTasksFileUseCase.class), TaskFixtures.EVALUATORS))
        .hasMessageContainingAll("missing.yaml", "cannot be read");
    assertThat(fetchCatalog()).isEqualTo(baselineCatalog);
  }

  private void loadFile(byte[] content) throws IOException {
    Path file = Files.write(directory.resolve("our tasks.yaml"), content);
    TasksFile.fromLocation(file.toString())
        .loadInto(node.getBean(SyncTasksFileUseCase.class), TaskFixtures.EVALUATORS);
  }

  private static String fetchCatalog() {
    return node.api().asBackend().get("/api/admin/tasks").assertOk().body();
  }

  private static byte[] replaceInBaseline(String from, String to) {
    assertThat(BASELINE_YAML).contains(from);
    return BASELINE_YAML.replace(from, to).getBytes(UTF_8);
  }
}
