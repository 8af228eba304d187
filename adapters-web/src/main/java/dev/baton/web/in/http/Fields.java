package dev.baton.web.in.http;

import dev.baton.domain.Invalid;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The fields of a JSON body, a query string or one task in a file. A null value is treated as
 * absent.
 */
public record Fields(Map<?, ?> values) {
  private static final int MAX_REPORTED_NAMES = 20;

  public Optional<FieldValue> findField(String name) {
    return Optional.ofNullable(values.get(name)).map(raw -> new FieldValue(name, raw));
  }

  public FieldValue getRequiredField(String name) {
    return findField(name).orElseThrow(() -> new Invalid(name, "is required."));
  }

  /** Returns a copy in which the field {@code name} has {@code value}. */
  public Fields withField(String name, Object value) {
    Map<Object, Object> copy = new LinkedHashMap<>(values);
    copy.put(name, value);
    return new Fields(copy);
  }

  /** Returns a copy without the fields {@code names}. */
  public Fields withoutFields(List<String> names) {
    Map<Object, Object> copy = new LinkedHashMap<>(values);
    names.forEach(copy::remove);
    return new Fields(copy);
  }

  /**
   * Rejects any field not in {@code knownNames}, so that a misspelled field is not silently treated
   * as absent.
   */
  public Fields requireKnownFields(List<String> knownNames) {
    streamUnknownFieldErrors(knownNames)
        .findFirst()
        .ifPresent(error -> {
          throw error;
        });
    return this;
  }

  /** Returns an error for each of the first fields that are not in {@code knownNames}. */
  public Stream<Invalid> streamUnknownFieldErrors(List<String> knownNames) {
    return values.keySet().stream()
        .map(String::valueOf)
        .filter(name -> !knownNames.contains(name))
        .limit(MAX_REPORTED_NAMES)
        .map(name ->
            new Invalid(
                name,
                "is not a known field. The fields are: "
                    + (knownNames.isEmpty() ? "none" : String.join(", ", knownNames))
                    + "."));
  }
}
