package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both lists of a user's completions take {@code task_key}. */
class CompletionsFilterIT extends OnRecordsNode {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void completionsAreFilteredByTaskAcrossPages(boolean asAdmin) {
    ApiClient caller = asAdmin ? admin.api() : learner.api();
    String path =
        asAdmin ? "/api/admin/users/" + learner.id() + "/completions" : "/api/growth/completions";
    String daily = admin.defineTask("{'evaluator':'checkin','period':'DAILY','points':0}");
    for (String other : admin.defineCheckIns(2)) {
      learner.checkIn(daily);
      clock.advance(Duration.ofDays(1));
      learner.checkIn(other);
    }
    String query = path + "?limit=1&task_key=" + daily;

    ApiResponse first = caller.get(query).assertOk();
    ApiResponse second = caller.get(query + "&cursor=" + first.getText("next_cursor")).assertOk();

    assertThat(
            Stream.of(first, second)
                .map(page ->
                    page.getText("items/0/task_key") + " " + page.getText("items/0/period_start")))
        .containsExactly(daily + " 2026-11-04", daily + " 2026-11-03");
    assertThat(caller.get(path + "?task_key=" + daily).assertOk().getNode("items")).hasSize(2);
    assertThat(
            caller
                .get(path + "?task_key=" + admin.defineTask(Admin.CHECK_IN))
                .assertOk()
                .getNode("items"))
        .isEmpty();
    caller.get(path + "?task_key=unknown").assertProblem(404, "task_not_found");
  }
}
