package dev.baton.web.in.task;

import dev.baton.domain.Invalid;
import dev.baton.web.in.http.FieldValue;
import dev.baton.web.in.http.Json;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Converts a task's {@code meta} field to JSON text. */
final class MetaSerializer {
  private static final int MAX_DEPTH = 4;

  private MetaSerializer() {}

  /**
   * Limits depth and size before serializing, because YAML aliases can make an object cyclic or
   * very large.
   */
  static String serialize(FieldValue meta) {
    Map<?, ?> object = meta.asFields().values();
    if (Stream.<List<?>>iterate(List.of(object), MetaSerializer::listChildren)
            .limit(MAX_DEPTH + 2)
            .reduce((parents, children) -> children)
            .orElseThrow()
            .size()
        > 0) {
      throw meta.createError("may nest at most " + MAX_DEPTH + " levels deep.");
    }
    return Json.MAPPER.writeValueAsString(object);
  }

  private static List<?> listChildren(List<?> values) {
    List<?> children =
        values.stream()
            .flatMap(element ->
                element instanceof Map<?, ?> map
                    ? map.values().stream()
                    : element instanceof Collection<?> collection
                        ? collection.stream()
                        : Stream.empty())
            .limit(2048)
            .toList();
    if (children.size() == 2048) {
      throw new Invalid("meta", "is too long: the limit is 2048 bytes.");
    }
    return children;
  }
}
