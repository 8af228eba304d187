package dev.baton.bootstrap.api;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.baton.web.in.http.Json;
import dev.baton.web.support.ApiResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Validates responses against the OpenAPI document, and rejects undocumented fields. */
final class OpenApi {
  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  private final JsonNode root;

  record Operation(String id, String method, String path, JsonNode json) {
    String route() {
      return method + " " + path;
    }
  }

  OpenApi(String yaml) {
    root = Json.MAPPER.valueToTree(new Yaml().load(yaml));
  }

  List<Operation> getOperations() {
    List<Operation> operations = new ArrayList<>();
    for (var path : root.get("paths").properties()) {
      for (var method : path.getValue().properties()) {
        if (!method.getKey().equals("parameters")) {
          operations.add(
              new Operation(
                  method.getValue().get("operationId").asString(),
                  method.getKey().toUpperCase(Locale.ROOT),
                  path.getKey(),
                  method.getValue()));
        }
      }
    }
    return operations;
  }

  /** Returns the names of the query parameters of {@code operation}. */
  List<String> getQueryParameterNames(Operation operation) {
    return Stream.of(root.get("paths").get(operation.path()), operation.json())
        .flatMap(parent -> parent.path("parameters").valueStream())
        .map(this::resolveReference)
        .filter(parameter -> parameter.get("in").asString().equals("query"))
        .map(parameter -> parameter.get("name").asString())
        .toList();
  }

  /** Returns the required query parameters of {@code operation}, with their example values. */
  Map<String, String> getRequiredQueryParameters(Operation operation) {
    return operation
        .json()
        .path("parameters")
        .valueStream()
        .filter(parameter ->
            parameter.path("in").asString("").equals("query")
                && parameter.path("required").asBoolean(false))
        .collect(
            toMap(
                parameter -> parameter.get("name").asString(),
                parameter -> parameter.get("example").asString()));
  }

  static String toQueryString(Map<String, String> parameters) {
    return parameters.entrySet().stream().map(Object::toString).collect(joining("&", "?", ""));
  }

  /** Returns the example of each problem code. */
  List<JsonNode> getProblemExamples() {
    return root.at("/components/responses").findValues("value");
  }

  void checkReply(Operation operation, ApiResponse reply) {
    JsonNode responses = operation.json().get("responses");
    if (reply.status() == 204) {
      assertThat(responses.propertyNames()).as(operation.id()).contains("204");
      return;
    }
    String type = reply.findHeader("content-type").orElseThrow().split(";", 2)[0];
    JsonNode content =
        resolveReference(
                responses.has("" + reply.status())
                    ? responses.get("" + reply.status())
                    : responses.get("default"))
            .get("content");
    assertThat(content.propertyNames()).as("%s: %s", operation.id(), reply.body()).contains(type);
    JsonNode media = content.get(type);
    if (type.endsWith("json")) {
      assertMatchesSchema(media.get("schema"), reply.parseJson());
    }
    if (type.equals("text/csv")) {
      assertThat(reply.body()).startsWith("\uFEFF" + media.get("example").asString() + "\r\n");
    }
    if (reply.status() != 200) {
      assertThat(media.path("examples").path(reply.getText("code")).at("/value/status").asInt(0))
          .as("%s documents %s", operation.id(), reply.body())
          .isEqualTo(reply.status());
    }
  }

  void checkWebhook(JsonNode payload) {
    assertMatchesSchema(
        root.get("webhooks")
            .get(payload.get("type").asString())
            .at("/post/requestBody/content/application~1json/schema"),
        payload);
  }

  /** Validates each example against its schema, and returns the number of examples. */
  int checkExamples() {
    int count = 0;
    for (JsonNode parent : root.findParents("schema")) {
      List<JsonNode> examples = new ArrayList<>(parent.path("examples").findValues("value"));
      parent.optional("example").ifPresent(examples::add);
      examples.forEach(example -> assertMatchesSchema(parent.get("schema"), example));
      count += examples.size();
    }
    for (JsonNode schema : root.at("/components/schemas")) {
      schema.path("examples").forEach(example -> assertMatchesSchema(schema, example));
      count += schema.path("examples").size();
    }
    return count;
  }

  /** Resolves every {@code $ref}, and fails if a target is missing. */
  void checkReferences() {
    root.findParents("$ref").forEach(this::resolveReference);
  }

  private void assertMatchesSchema(JsonNode schema, JsonNode value) {
    assertThat(SCHEMAS.getSchema(toClosedSchema(schema)).validate(value)).as("%s", value).isEmpty();
  }

  private JsonNode resolveReference(JsonNode node) {
    return node.has("$ref") ? root.requiredAt(node.get("$ref").asString().substring(1)) : node;
  }

  /**
   * Forbids undocumented properties. The document itself allows them, so that generated clients
   * tolerate new fields.
   */
  private ObjectNode toClosedSchema(JsonNode schema) {
    return inlineReferences(schema).put("unevaluatedProperties", false);
  }

  private ObjectNode inlineReferences(JsonNode schema) {
    ObjectNode copy = (ObjectNode) resolveReference(schema).deepCopy();
    copy.path("properties")
        .properties()
        .forEach(field -> field.setValue(toClosedSchema(field.getValue())));
    copy.optional("items").ifPresent(items -> copy.set("items", toClosedSchema(items)));
    copy.optional("allOf")
        .ifPresent(parts ->
            copy.putArray("allOf")
                .addAll(parts.valueStream().map(this::inlineReferences).toList()));
    return copy;
  }
}
