package dev.baton.web.in.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.baton.application.model.FieldChange;
import dev.baton.application.model.TaskFields;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tools.jackson.databind.util.RawValue;

/** The change of one field of a task, in an action or in the result of a batch. */
@JsonInclude(JsonInclude.Include.NON_ABSENT)
public record FieldChangeResponse(
    String field, Optional<Object> before, Optional<Object> after, Optional<Boolean> abridged) {
  public static FieldChangeResponse of(FieldChange change) {
    UnaryOperator<Object> toJson = value -> toJsonValue(change.field(), value);
    return new FieldChangeResponse(
        change.field(),
        change.before().map(toJson),
        change.after().map(toJson),
        Optional.of(true).filter(_ -> change.abridged()));
  }

  /** Returns the {@code value} of one of the {@link TaskFields} as Jackson must write it. */
  public static Object toJsonValue(String field, Object value) {
    return field.equals(TaskFields.META) ? new RawValue((String) value) : value;
  }
}
