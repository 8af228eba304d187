package dev.baton.domain.task;

import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.LESSON_TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.DomainFixture;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TaskHistoryTest extends DomainFixture {

  @Test
  void keepsOnlyTheVersionsUnderWhichAPeriodEnded() {
    defineTask(DWELL_TASK + "need_seconds=10");
    for (int day = 1; day <= 3; day++) {
      clock.advance(Duration.ofDays(1));
      for (int edit = 1; edit <= 50; edit++) {
        defineTask(DWELL_TASK + "need_seconds=" + (100 * day + edit));
      }
    }

    Task task = getTask("read");
    assertThat(task.history().versions()).hasSize(4);
    assertThat(
            IntStream.rangeClosed(2, 7)
                .mapToObj(day ->
                    task.forPeriod(LocalDate.of(2026, 11, day), profile.getCalendar(task))
                        .definition()
                        .getSettings()
                        .get("need_seconds")))
        .containsExactly(10L, 10L, 150L, 250L, 350L, 350L);
  }

  @Test
  void keepsNoVersionForDailyEditsOfTheTitle() {
    for (int day = 0; day < 50; day++) {
      defineTask(DWELL_TASK + "title=Day" + day);
      clock.advance(Duration.ofDays(1));
    }

    assertThat(getTask("read").history().versions()).hasSize(1);
  }

  @Test
  void appliesAnEditToAClosedTaskOnlyIfItReopensTheTask() {
    String closed = LESSON_TASK + "task_key=one closes_at=2026-11-03T10:00Z ";
    defineTask(closed);
    startSession("one").sendSave(10_000);
    clock.advance(Duration.ofDays(1));

    defineTask(closed + "need_seconds=10");
    assertThat(List.of(getBalance(), getStatus("one").progress().target()))
        .containsExactly(0L, 60_000L);

    defineTask(closed + "need_seconds=10 closes_at=");
    assertThat(getBalance()).isOne();
  }

  @Test
  void showsAWithdrawnTenantTheLastDefinitionThatItHad() {
    defineTask(DWELL_TASK + "title=Shared domains=a,b");
    defineTask(DWELL_TASK + "title=Private domains=b");
    defineTask(DWELL_TASK + "title=Secret domains=b");

    assertThat(
            catalog
                .forTenant("a")
                .includeRemoved()
                .getTask(new TaskKey("read"))
                .definition()
                .title())
        .isEqualTo("Shared");
    assertThat(catalog.forTenant("a").streamAll()).isEmpty();
    assertThat(catalog.forTenant("c").includeRemoved().streamAll()).isEmpty();
  }
}
