package dev.baton.web.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.in.http.Json;
import java.net.http.HttpHeaders;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** An HTTP response from Baton. */
public record ApiResponse(int status, HttpHeaders headers, String body) {

  public JsonNode parseJson() {
    return Json.MAPPER.readTree(body);
  }

  /**
   * Returns the node at {@code path}, such as {@code progress/current}, and asserts that it exists.
   */
  public JsonNode getNode(String path) {
    JsonNode value = parseJson().at("/" + path);
    assertThat(value.isMissingNode()).as("%s is missing from %s", path, body).isFalse();
    return value;
  }

  public String getText(String path) {
    return getNode(path).asString();
  }

  public long getLong(String path) {
    return getNode(path).longValue();
  }

  public Optional<String> findHeader(String name) {
    return headers.firstValue(name);
  }

  public ApiResponse assertOk() {
    assertThat(status).as(body).isEqualTo(200);
    return this;
  }

  /**
   * Asserts that this is a problem with {@code expectedStatus} and {@code expectedCode}, and
   * returns its detail.
   */
  public String assertProblem(int expectedStatus, String expectedCode) {
    assertThat(status).as(body).isEqualTo(expectedStatus);
    assertThat(findHeader("content-type")).hasValue("application/problem+json");
    assertThat(getText("code")).isEqualTo(expectedCode);
    return getText("detail");
  }
}
