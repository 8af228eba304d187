package dev.baton.web.in.task;

import dev.baton.domain.Invalid;
import dev.baton.domain.TextValidator;
import dev.baton.domain.ValidationErrors;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.task.AllowedTenants;
import dev.baton.domain.task.TaskBatch;
import dev.baton.domain.task.TaskError;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskProposal;
import dev.baton.web.in.http.FieldValue;
import dev.baton.web.in.http.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Parses the task definitions of a request or of the tasks file. A response of the admin API is
 * valid input, and its response-only fields are ignored.
 */
public record TaskBatchParser(EvaluatorRegistry evaluatorRegistry) {
  public static final int MAX_TASKS = 20_000;

  /**
   * Parses a document whose {@code tasks}, or whose {@code items} as in a page of the task list,
   * are the definitions. It may also have the fields {@code otherNames}.
   */
  public TaskBatch parseDocument(Fields document, List<String> otherNames) {
    boolean isPage = document.values().containsKey("items");
    String listName = isPage ? "items" : "tasks";
    document
        .withoutFields(isPage ? List.of("next_cursor") : List.of())
        .requireKnownFields(Stream.concat(Stream.of(listName), otherNames.stream()).toList());
    // With every task commented out, a file still has the name. One that came out empty has none.
    if (!document.values().containsKey(listName)) {
      throw new Invalid(listName, "is required.");
    }
    return parseEntries(
        document.findField(listName).map(list -> list.asList(MAX_TASKS)).orElse(List.of()).stream()
            .map(FieldValue::raw)
            .toList());
  }

  /** Parses the body of a request for the task {@code key}. */
  TaskBatch parseBody(TaskKey key, Fields body) {
    if (!body.findField("task_key")
        .map(FieldValue::asText)
        .orElse(key.value())
        .equals(key.value())) {
      throw new Invalid(
          "task_key", "differs from the key in the path. Leave it out, or make them the same.");
    }
    return parseEntries(
        List.of(body.withoutFields(List.of("reason")).withField("task_key", key.value()).values()));
  }

  private TaskBatch parseEntries(List<?> entries) {
    List<TaskProposal> proposals = new ArrayList<>();
    List<TaskError> errors = new ArrayList<>();
    for (int index = 0; index < entries.size(); index++) {
      if (errors.size() >= TaskBatch.MAX_ERRORS) {
        errors.add(TaskError.ofTruncation(index));
        return new TaskBatch(List.of(), errors);
      }
      parseEntry(index, entries.get(index), errors).ifPresent(proposals::add);
    }
    return new TaskBatch(proposals, errors);
  }

  private Optional<TaskProposal> parseEntry(int index, Object entry, List<TaskError> batchErrors) {
    ValidationErrors errors = new ValidationErrors();
    Optional<Fields> fields =
        errors.parseOrElse(
            () ->
                Optional.of(
                    new FieldValue("Each task", entry)
                        .asFields()
                        .withoutFields(TaskDefinitionMapper.RESPONSE_FIELD_NAMES)),
            Optional.empty());
    Optional<TaskProposal> proposal =
        fields.flatMap(task -> {
          TaskDefinitionParser parser = new TaskDefinitionParser(task, errors);
          Optional<String> owner =
              parser.parse(
                  "owner_domain_id",
                  value ->
                      TextValidator.normalizeName(
                          value.field(), value.asText(), AllowedTenants.MAX_TENANT_ID_BYTES));
          // A response that is copied for another tenant still names its original owner.
          return parser
              .parseDefinition(evaluatorRegistry)
              .map(definition ->
                  new TaskProposal(
                      index, definition, owner.filter(definition.allowedTenants()::includes)));
        });
    Optional<TaskKey> key =
        fields
            .flatMap(task -> task.findField("task_key"))
            .map(FieldValue::raw)
            .filter(raw -> raw instanceof String || raw instanceof Number)
            .map(Object::toString)
            .filter(TaskKey::isValid)
            .map(TaskKey::new);
    errors
        .toList()
        .forEach(error -> batchErrors.add(new TaskError(Optional.of(index), key, error)));
    return proposal;
  }
}
