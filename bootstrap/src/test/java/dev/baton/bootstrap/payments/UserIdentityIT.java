package dev.baton.bootstrap.payments;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.math.BigInteger;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests that distinct ids are distinct users, and that any user who can earn points can be read and
 * erased.
 */
class UserIdentityIT extends AwardTestBase {
  private static final String DAILY = "check-in-daily";

  @Test
  void eventAwardsUserOfTenantInQuery() {
    defineCountTask(1);
    Map<String, Object> event = Map.of("event_id", "1", "name", eventName, "iam_id", userId);
    backend.post("/api/admin/events?domain_id=acme", event).assertOk();
    assertThat(backend.get(userPath + "?domain_id=acme").assertOk().getLong("balance"))
        .isEqualTo(5);
    backend.get(userPath).assertProblem(404, "user_not_found");
  }

  @Test
  void rejectsTenantMismatchBetweenQueryAndBody() {
    Map<String, Object> event =
        Map.of("event_id", "1", "name", eventName, "iam_id", userId, "domain_id", "shop");
    backend.post("/api/admin/events?domain_id=acme", event).assertProblem(400, "invalid_request");
    backend.post("/api/admin/events?domain_id=shop", event).assertOk();
    checkIn(user, DAILY);
    backend
        .send("DELETE", userPath, Map.of("domain_id", "shop"))
        .assertProblem(400, "invalid_request");
    assertThat(user.getBalance()).isEqualTo(2);
  }

  @Test
  void distinguishesLongNumericSubjects() {
    checkIn(createClientWithNumericSubject("108234567890123456781"), DAILY);
    assertThat(createClientWithNumericSubject("108234567890123456782").getBalance()).isZero();
    assertThat(anonymous.asUser("108234567890123456781").getBalance()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "..", "a/../b", "./a", "a\u2028b", "a\u2029b", "-"})
  void readsAndErasesUserWithUnusualId(String id) {
    String encoded = URLEncoder.encode(id, UTF_8).replace(".", "%2E");
    for (String path : List.of(encoded, "-?iam_id=" + encoded)) {
      checkIn(anonymous.asUser(id), DAILY);
      assertThat(backend.get("/api/admin/users/" + path).assertOk().getText("iam_id"))
          .isEqualTo(id);
      backend.send("DELETE", "/api/admin/users/" + path, "").assertOk();
      assertThat(anonymous.asUser(id).getBalance()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"jos%E9/points", "jos/points?domain_id=caf%E9"})
  void rejectsUrlInLegacyEncoding(String path) {
    backend
        .withHeader("Idempotency-Key", userId)
        .post("/api/admin/users/" + path, Map.of("amount", 1, "reason", "Gift"))
        .assertProblem(400, "invalid_request");
  }

  @Test
  void exportDistinguishesIdsByLeadingApostrophe() {
    String task = anonymous.defineTask("{'evaluator':'checkin','period':'ONCE','points':1}");
    List.of("=a", "'=a", "''=a").forEach(id -> checkIn(anonymous.asUser(id), task));
    ApiResponse export =
        backend.get("/api/admin/exports/completions.csv?task_key=" + task).assertOk();
    assertThat(export.body().lines().skip(1)).hasSize(3).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tasks", "tasks/" + DAILY, "points", "points/entries"})
  void readsByErasedUserStoreNothing(String page) {
    checkIn(createClientInZone("Asia/Tokyo"), DAILY);
    backend.send("DELETE", userPath, "").assertOk();
    createClientInZone("Asia/Tokyo").get("/api/growth/" + page).assertOk();
    backend.get(userPath).assertProblem(404, "user_not_found");
  }

  private ApiClient createClientWithNumericSubject(String digits) {
    Map<String, Object> claims = ApiClient.createClaims("");
    claims.put("sub", new BigInteger(digits));
    return anonymous.withBearerToken(ApiClient.signJwt(claims));
  }
}
