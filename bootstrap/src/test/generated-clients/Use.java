import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import org.openapitools.client.ApiClient;
import org.openapitools.client.api.OperationsApi;
import org.openapitools.client.api.RecordsApi;
import org.openapitools.client.api.TasksApi;
import org.openapitools.client.api.UserApi;
import org.openapitools.client.model.*;

/** Uses the client that is generated from the OpenAPI document. Arguments: the demo's address. */
public final class Use {
  public static void main(String[] arguments) throws Exception {
    ApiClient backend = client(arguments[0], "demo-api-key-not-for-production-use");
    HttpRequest signIn =
        HttpRequest.newBuilder(URI.create(arguments[0] + "/demo/token?user=ja/va")).build();
    String reply =
        backend.getHttpClient().send(signIn, HttpResponse.BodyHandlers.ofString()).body();
    UserApi user =
        new UserApi(
            client(arguments[0], backend.getObjectMapper().readTree(reply).get("token").asText()));
    TasksApi tasks = new TasksApi(backend);
    RecordsApi records = new RecordsApi(backend);
    long now = System.currentTimeMillis();

    tasks.define(
        "java",
        new Definition()
            .evaluator("dwell")
            .period(Period.ONCE)
            .points(3L)
            .needSeconds(1L)
            .closesAt(now + 60_000),
        null,
        null,
        "*");
    check(
        tasks.define("java", tasks.getDefinition("java", null), null, null, null).getClosesAt()
            == now + 60_000,
        "a definition can be sent back");
    String token =
        user.startSession("java", new StartSessionRequest().caseId("any")).getSessionId();
    Thread.sleep(1100);
    check(
        user.beat("-", new BeatRequest().sessionId(token)).getCompletedAt() > now,
        "the beat completes");
    var event =
        new ReportEventRequest()
            .eventId("1")
            .name("quiz.passed")
            .iamId("ja/va")
            .subject("a")
            .occurredAt(now);
    check(records.reportEvent(event, null).getOccurredAt() == now, "an instant is kept whole");
    var gift = new AdjustPointsRequest().amount(5_000_000_000L).reason("Gift");
    long balance = records.adjustPoints("gift", "ja/va", gift, null, null).getBalance();
    check(balance == 5_000_000_003L, "so is a balance of " + balance);

    // These hold every evaluator's settings, and every kind of list.
    check(user.listTasks(null, null, null, null).getItems().size() > 9, "tasks are listed");
    check(tasks.listDefinitions(null, null, null).getItems().size() > 9, "definitions are listed");
    check(tasks.listEvaluators(null, null).getItems().size() > 7, "evaluators are listed");
    check(
        records.getUser("ja/va", null, null, null).getSpans().getItems().get(0).getFrom() >= now,
        "the record is read");
    var export = records.exportLedger(null, null, null, null).toPath();
    check(Files.readString(export).contains("5000000000"), "an export is a file");
    check(
        new OperationsApi(backend).getKey().getScope().getValue().equals("admin"),
        "the key is known");
    System.out.println("Java works");
  }

  private static ApiClient client(String address, String credential) {
    ApiClient client = new ApiClient();
    client.updateBaseUri(address);
    return client.setRequestInterceptor(
        request -> request.header("Authorization", "Bearer " + credential));
  }

  private static void check(boolean holds, String what) {
    if (!holds) {
      throw new AssertionError("Not so: " + what);
    }
  }
}
