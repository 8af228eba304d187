package dev.baton.bootstrap.api;

import dev.baton.bootstrap.support.SharedNodeTestBase;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DemoDisabledIT extends SharedNodeTestBase {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "/",
        "/demo/token",
        "/demo/index.html",
        "/demo/tasks.yaml",
        "/demo/swagger/index.html",
        "/demo/swagger/swagger-ui-bundle.js",
        "/webjars/swagger-ui/index.html",
        "/application-demo.yaml",
        "/actuator/env"
      })
  void demoRoutesReturn404WithoutDemoProfile(String path) {
    anonymous.get(path).assertProblem(404, "route_not_found");
  }
}
