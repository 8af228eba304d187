package dev.baton.bootstrap.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class TenantConsoleIT {
  private static final String ADMIN_KEY = "the-key-of-acmes-administrator-0123";
  private static final String READ_KEY = "the-key-of-acmes-auditor-0123456789";

  @AutoClose private final TestDatabase database = TestDatabase.createH2();

  @AutoClose
  private final Node node =
      Node.start(
          database,
          new TestClock(),
          "--baton.keys[0].name=acme-admin",
          "--baton.keys[0].secret=" + ADMIN_KEY,
          "--baton.keys[0].scope=admin",
          "--baton.keys[0].domain-id=acme",
          "--baton.keys[1].name=acme-auditor",
          "--baton.keys[1].secret=" + READ_KEY,
          "--baton.keys[1].scope=read",
          "--baton.keys[1].domain-id=acme");

  @Test
  void tenantAdministratorManagesOnlyOwnTenant() {
    String shared = node.api().defineTask("{'evaluator':'checkin','period':'ONCE','points':1}");
    String otherTenantTask =
        node.api()
            .defineTask("{'evaluator':'checkin','period':'ONCE','points':1,'domains':['globex']}");
    checkIn("globex", "sam", otherTenantTask);
    checkIn("globex", "sam", shared);

    try (ConsolePage console = ConsolePage.of(node.api())) {
      console
          .openViewWithKey(ADMIN_KEY, "tasks")
          .assertShows("acme-admin", "admin, acme", "1 task", "Shared with other domains")
          .assertAccessible();
      console
          .click("New task")
          .fill("task_key", "safety")
          .fill("evaluator", "checkin")
          .fill("points", "40")
          .fill("reason", "New rules");
      console.click("Save").assertShows("Created safety");
      checkIn("acme", "ada", "safety");

      console
          .click("Users")
          .assertShows("ada")
          .fill("iam_id", "sam")
          .click("Look up")
          .assertShows("Nothing is kept for “sam” in the domain “acme”");
      console
          .fill("iam_id", "ada")
          .click("Look up")
          .click("Reverse")
          .assertShows("It revokes no completion")
          .fill("reason", "Cheated")
          .click("Reverse");
      console
          .assertShows("Entry 1 is reversed", "By entry 2", "Lifetime points\n0")
          .assertAccessible();
      console
          .click("Actions")
          .assertShows("Reversed a change", "Cheated", "Created a task", "New rules")
          .assertAccessible();

      for (String view :
          List.of(
              "overview",
              "tasks",
              "tasks/edit?task_key=safety",
              "tasks/progress?task_key=" + shared,
              "users",
              "users?iam_id=ada",
              "actions",
              "exports")) {
        console.openViewWithKey(READ_KEY, view).assertShows("acme-auditor");
        assertThat(console.findElement("body").getText())
            .doesNotContain("globex", "sam", otherTenantTask);
        assertThat(console.getTexts("button, a.button"))
            .noneMatch(label -> label.matches("(New|Save|Disable|Waive|Adjust|Reverse|Erase).*"));
      }

      console
          .openViewWithKey(ADMIN_KEY, "users")
          .click("Erase domain")
          .fill("domain", "globex")
          .click("Erase")
          .assertFieldError("domain", "Type acme");
      console.fill("domain", "acme").click("Erase").assertShows("Erased 1 user of acme");
      console.click("Actions").assertShows("Erased a domain", "An erased user");
      assertThat(console.findElement("body").getText()).doesNotContain("ada", "Cheated");
      assertThat(console.getBrowserErrors()).isEmpty();
    }
  }

  private void checkIn(String tenantId, String user, String task) {
    Map<String, Object> claims = ApiClient.createClaims(user);
    claims.put("domain_id", tenantId);
    node.api()
        .withBearerToken(ApiClient.signJwt(claims))
        .post("/api/growth/tasks/" + task + "/check-ins", "")
        .assertOk();
  }
}
