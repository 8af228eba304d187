package dev.baton.web.in.task;

import dev.baton.web.in.session.SessionResponse;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The API field names that share a JSON object with evaluator settings. No setting may use one of
 * them.
 */
public final class ReservedNames {
  public static final Set<String> ALL =
      Stream.of(
              TaskDefinitionParser.FIELD_NAMES.stream(),
              TaskDefinitionMapper.RESPONSE_FIELD_NAMES.stream(),
              Stream.of("reason", "identity_claims"),
              Stream.of(
                      TaskResponse.class,
                      TaskProgressHandler.CheckInResponse.class,
                      SessionResponse.class)
                  .flatMap(responseType -> Stream.of(responseType.getRecordComponents()))
                  .map(component ->
                      component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT)))
          .flatMap(names -> names)
          .collect(Collectors.toUnmodifiableSet());

  private ReservedNames() {}
}
