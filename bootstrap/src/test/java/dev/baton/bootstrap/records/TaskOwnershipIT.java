package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.ApiResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An operator's edit neither takes a domain's own task nor tells it about another domain. */
class TaskOwnershipIT extends OnRecordsNode {
  private final Admin acme = admin.withBoundKey("acme");
  private final Admin globex = admin.withBoundKey("globex");

  @ParameterizedTest
  @ValueSource(strings = {"", ",'domains':['globex']", ",'domains':['globex','initech']"})
  void aPutThatOmitsTheOwningDomainDefinesAnotherTask(String domainsField) {
    String task = acme.defineTask(Admin.CHECK_IN);
    String definition = acme.get("/tasks/" + task).assertOk().body();

    ApiResponse reply =
        admin.putTask(
            task, "{'evaluator':'checkin','period':'ONCE','points':9" + domainsField + "}");

    reply.assertOk();
    assertThat(acme.get("/tasks/" + task).assertOk().body()).isEqualTo(definition);
    assertThat(globex.get("/tasks/" + task).getLong("points")).isEqualTo(9);
  }

  @Test
  void aPutThatNamesTheOwningDomainEditsOrSharesTheTask() {
    String task = acme.defineTask(Admin.CHECK_IN);

    admin.editTask(task, "points", 9).assertOk();
    assertThat(acme.get("/tasks/" + task).getLong("points")).isEqualTo(9);

    admin.editTask(task, "domains", List.of("acme", "globex")).assertOk();
    assertThat(globex.get("/tasks/" + task).assertOk().getText("managed_by")).isEqualTo("operator");
  }

  @Test
  void theReasonForAddingASecondDomainIsHiddenFromTheFirst() {
    String task = acme.defineTask(Admin.CHECK_IN);

    admin
        .editTask(task, Map.of("domains", List.of("acme", "globex"), "reason", "Sold to globex"))
        .assertOk();

    assertThat(acme.get("/actions?task_key=" + task).assertOk().body())
        .contains("task.created")
        .doesNotContain("globex");
    assertThat(acme.get("/exports/actions.csv").assertOk().body()).doesNotContain("Sold to globex");
    assertThat(admin.get("/actions?task_key=" + task).getText("items/0/reason"))
        .isEqualTo("Sold to globex");
  }

  @Test
  void theReasonForRemovingADomainIsHiddenFromTheRemainingOne() {
    String task = admin.defineLesson("ONCE", 60, "'domains':['acme','globex']");

    admin
        .editTask(task, Map.of("domains", List.of("acme"), "reason", "globex did not pay"))
        .assertOk();

    assertThat(acme.get("/actions?task_key=" + task).assertOk().body()).doesNotContain("globex");
  }
}
