package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bootstrap.config.PluginLoader;
import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestClock;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.EventEvaluator;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** An event's reply names each task that did not count it, and a repeat counts for those. */
class SkippedEventsIT extends OnRecordsNode {
  private static final String PLUGIN_TASK =
      "{'evaluator':'plugin-count','period':'ONCE','points':5}";

  private final String event = ApiClient.generateName("passed");

  /** A plugin's evaluator that needs two events, and throws while {@code failing} is set. */
  private record PluginCount(String eventName, AtomicBoolean failing) implements EventEvaluator {
    @Override
    public Evidence observe(Event event) {
      if (failing.get()) {
        throw new IllegalStateException("Simulated evaluator failure for event " + event.id());
      }
      return Evidence.of("events", Spans.named(event.id()));
    }

    @Override
    public Progress progress(Evidence evidence) {
      return new Progress(evidence.track("events").total(), 2, "events");
    }
  }

  @Test
  void anEventSkippedByADisabledTaskCountsOnceWhenRepeated() {
    String enabled = admin.defineQuiz("ONCE", event, 2);
    String disabled = admin.defineQuiz("ONCE", event, 2, "'enabled':false");
    ApiResponse first = learner.sendEvent("run-1", event, TestClock.START);

    clock.advance(Duration.ofHours(1));
    admin.editTask(disabled, "enabled", true).assertOk();
    ApiResponse second = learner.sendEvent("run-1", event, TestClock.START);
    ApiResponse third = learner.sendEvent("run-1", event, TestClock.START);

    assertThat(Stream.of(enabled, disabled).map(learner::getProgress))
        .containsExactly("todo 1/2", "todo 1/2");
    assertThat(Stream.of(first, second, third).map(reply -> reply.getLong("tasks")))
        .containsExactly(1L, 1L, 0L);
    assertThat(listSkipped(first)).containsExactly(disabled + " disabled");
    assertThat(listSkipped(second)).containsExactly(enabled + " already_counted");
    assertThat(second.getNode("duplicate").booleanValue()).isTrue();
    assertThat(listSkipped(third))
        .isSorted()
        .containsExactlyInAnyOrder(enabled + " already_counted", disabled + " already_counted");
  }

  @Test
  void anEventBeforeOpensAtCountsWhenRepeatedAfterTheWindowIsCorrected() {
    String quiz = admin.defineQuiz("ONCE", event, 1, "'opens_at':'2026-12-01T00:00:00Z'");
    ApiResponse first = learner.sendEvent("run-1", event, TestClock.START);

    admin.editTask(quiz, "opens_at", "2026-11-01T00:00:00Z").assertOk();
    learner.sendEvent("run-1", event, TestClock.START);

    assertThat(listAwards(quiz)).containsExactly(learner.id() + " 10");
    assertThat(listSkipped(first)).containsExactly(quiz + " not_open");
  }

  @Test
  void aRepeatCountsForANewTaskWithTheFirstCallsNameAndTime() {
    ApiResponse first = learner.sendEvent("run-1", event, TestClock.START);
    clock.advance(Duration.ofHours(1));
    String otherEvent = ApiClient.generateName("other");
    String quiz = admin.defineQuiz("ONCE", event, 1);
    String otherQuiz = admin.defineQuiz("ONCE", otherEvent, 1);

    learner.sendEvent("run-1", otherEvent, clock.instant());

    assertThat(getEarnedAt(learner.getCompletion(quiz))).isEqualTo(TestClock.START);
    assertThat(listAwards(otherQuiz)).isEmpty();
    assertThat(listSkipped(first)).isEmpty();
  }

  @Test
  void anEventSkippedByAMissingOrFailingPluginCountsOnceWhenRepeated() {
    AtomicBoolean failing = new AtomicBoolean(true);
    try (TestDatabase database = TestDatabase.createH2()) {
      String task;
      ApiResponse whileFailing;
      ApiResponse whileMissing;
      try (Node node = startWithPlugin(database, failing)) {
        task = Admin.of(node).defineTask(PLUGIN_TASK);
        whileFailing = new Learner(node, clock, "ada").sendEvent("run-1", event, TestClock.START);
      }
      try (Node node = Node.start(database, clock)) {
        whileMissing = new Learner(node, clock, "bob").sendEvent("run-1", event, TestClock.START);
      }
      failing.set(false);

      try (Node node = startWithPlugin(database, failing)) {
        assertThat(List.of("ada", "bob"))
            .allSatisfy(id -> {
              Learner user = new Learner(node, clock, id);
              assertThat(user.sendEvent("run-1", event, TestClock.START).getLong("tasks"))
                  .as("tasks of the first repeat")
                  .isEqualTo(1);
              assertThat(listSkipped(user.sendEvent("run-1", event, TestClock.START)))
                  .containsExactly(task + " already_counted");
              assertThat(user.getProgress(task)).isEqualTo("todo 1/2");
            });
      }
      assertThat(listSkipped(whileFailing)).containsExactly(task + " evaluator_failed");
      assertThat(whileFailing.getLong("tasks")).isZero();
      assertThat(listSkipped(whileMissing)).containsExactly(task + " cannot_run");
      assertThat(whileMissing.getLong("tasks")).isZero();
    }
  }

  private Node startWithPlugin(TestDatabase database, AtomicBoolean failing) {
    List<EvaluatorType> types =
        new ArrayList<>(PluginLoader.loadEvaluators(Optional.empty()).types());
    types.add(
        EvaluatorType.of(
            "plugin-count", "Report two events", _ -> new PluginCount(event, failing)));
    return Node.start(
        database,
        clock,
        context ->
            context.registerBean(
                "testEvaluators",
                EvaluatorRegistry.class,
                () -> new EvaluatorRegistry(types),
                bean -> bean.setPrimary(true)));
  }
}
