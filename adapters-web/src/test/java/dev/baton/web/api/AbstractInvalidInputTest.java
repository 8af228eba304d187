package dev.baton.web.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.AbstractWebTest;
import dev.baton.web.support.ApiResponse;
import java.util.List;
import java.util.function.Supplier;

/** Base class for tests of requests that must be rejected and leave storage unchanged. */
abstract class AbstractInvalidInputTest extends AbstractWebTest {
  static final String TASK = "case-view-daily";
  static final String START_PATH = "/api/growth/tasks/" + TASK + "/sessions";
  static final String HEARTBEAT_PATH = "/api/growth/sessions/-/heartbeat";

  /**
   * Asserts that {@code request} fails with {@code status} and {@code code} without changing
   * storage.
   */
  static ApiResponse assertRejected(int status, String code, Supplier<ApiResponse> request) {
    List<Object> contentsBefore = memory.snapshotRows();
    ApiResponse response = request.get();
    assertThat(response.assertProblem(status, code)).isNotBlank();
    assertThat(memory.snapshotRows()).isEqualTo(contentsBefore);
    return response;
  }

  /**
   * Asserts that {@code request} fails with status 400 for {@code field}, and returns the problem's
   * detail.
   */
  static String assertInvalidField(String field, Supplier<ApiResponse> request) {
    ApiResponse response = assertRejected(400, "invalid_request", request);
    assertThat(response.getText("field")).as(response.body()).isEqualTo(field);
    assertThat(response.getText("detail")).contains(field);
    return response.getText("detail");
  }

  /** Replaces the single quotes in {@code text} with double quotes. */
  static String toJson(String text) {
    return text.replace('\'', '"');
  }
}
