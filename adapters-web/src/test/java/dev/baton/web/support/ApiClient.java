package dev.baton.web.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.MACSigner;
import dev.baton.web.in.http.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * An HTTP client for a running Baton. A string or byte array body is sent unchanged; any other body
 * is serialized as JSON.
 */
public record ApiClient(URI baseUri, Map<String, String> headers) {
  public static final String IDENTITY_SECRET = "an-identity-secret-for-tests-only-0123";
  public static final String API_KEY = "an-api-key-for-tests-only-0123456789";

  /** The command-line arguments that make Baton accept this client's credentials. */
  public static final List<String> ARGUMENTS =
      List.of(
          "--server.address=127.0.0.1",
          "--baton.identity.secret=" + IDENTITY_SECRET,
          "--baton.api-keys=" + API_KEY);

  private static final HttpClient HTTP_CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public static ApiClient forPort(int port) {
    return new ApiClient(URI.create("http://127.0.0.1:" + port), Map.of());
  }

  /** Returns a unique name for a user or a task. */
  public static String generateName(String prefix) {
    return prefix + "-" + UUID.randomUUID().toString().substring(0, 8);
  }

  public static Map<String, Object> createClaims(String user) {
    return new HashMap<>(
        Map.of(
            "sub",
            user,
            "aud",
            "baton",
            "exp",
            Instant.parse("2100-01-01T00:00:00Z").getEpochSecond()));
  }

  /** Signs {@code claims} as the host site would. */
  public static String signJwt(Map<String, Object> claims) {
    try {
      JWSObject token = new JWSObject(new JWSHeader(JWSAlgorithm.HS256), new Payload(claims));
      token.sign(new MACSigner(IDENTITY_SECRET));
      return token.serialize();
    } catch (JOSEException e) {
      throw new IllegalStateException(e);
    }
  }

  public ApiClient withHeader(String header, String value) {
    Map<String, String> additions = new HashMap<>(headers);
    additions.put(header, value);
    return new ApiClient(baseUri, additions);
  }

  public ApiClient withBearerToken(String credential) {
    return withHeader("Authorization", "Bearer " + credential);
  }

  public ApiClient asUser(String user) {
    return withBearerToken(signJwt(createClaims(user)));
  }

  public ApiClient asBackend() {
    return withBearerToken(API_KEY);
  }

  /** Defines a new task from JSON that may use single quotes, and returns its key. */
  public String defineTask(String fields) {
    String key = generateName("task");
    asBackend().put("/api/admin/tasks/" + key, fields.replace('\'', '"')).assertOk();
    return key;
  }

  public ApiResponse startSession(String task) {
    return post("/api/growth/tasks/" + task + "/sessions", Map.of("case_id", "case-1"));
  }

  /**
   * Sends a heartbeat with the token from {@code previous}. {@code additions} holds further fields
   * as alternating names and values.
   */
  public ApiResponse sendHeartbeat(ApiResponse previous, Object... additions) {
    Map<Object, Object> body = new HashMap<>(Map.of("session_id", previous.getText("session_id")));
    for (int i = 0; i < additions.length; i += 2) {
      body.put(additions[i], additions[i + 1]);
    }
    return post("/api/growth/sessions/-/heartbeat", body);
  }

  public long getBalance() {
    return get("/api/growth/points").assertOk().getLong("balance");
  }

  public ApiResponse get(String path) {
    return send("GET", path, "");
  }

  public ApiResponse post(String path, Object body) {
    return send("POST", path, body);
  }

  public ApiResponse put(String path, Object body) {
    return send("PUT", path, body);
  }

  public ApiResponse send(String method, String path, Object body) {
    byte[] bytes =
        body instanceof byte[] raw
            ? raw
            : body instanceof String text
                ? text.getBytes(UTF_8)
                : Json.MAPPER.writeValueAsBytes(body);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(baseUri + path))
            .timeout(Duration.ofSeconds(60))
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofByteArray(bytes));
    headers.forEach(request::setHeader);
    try {
      HttpResponse<String> response =
          HTTP_CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8));
      return new ApiResponse(response.statusCode(), response.headers(), response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
