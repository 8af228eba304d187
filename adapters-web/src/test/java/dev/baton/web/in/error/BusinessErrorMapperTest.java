package dev.baton.web.in.error;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.evaluator.Trigger;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.ProblemDetail;

class BusinessErrorMapperTest {
  /** A constructor argument of each type that the exceptions use. */
  private static final Map<Class<?>, Object> SAMPLE_ARGUMENTS =
      Map.of(
          String.class,
          "sample",
          List.class,
          List.of("sample"),
          long.class,
          1L,
          Instant.class,
          Instant.EPOCH,
          Trigger.class,
          Trigger.BEAT);

  static Class<?>[] listExceptionTypes() {
    return BusinessRuleException.class.getPermittedSubclasses();
  }

  @ParameterizedTest
  @MethodSource("listExceptionTypes")
  void mapsExceptionToDocumentedStatusAndCode(Class<?> exceptionType)
      throws IOException, ReflectiveOperationException {
    Constructor<?> constructor = exceptionType.getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    Object[] arguments =
        Stream.of(constructor.getParameterTypes()).map(SAMPLE_ARGUMENTS::get).toArray();

    ProblemDetail problem =
        BusinessErrorMapper.toProblem((BusinessRuleException) constructor.newInstance(arguments));

    assertThat(new ClassPathResource("web/openapi.yaml").getContentAsString(UTF_8))
        .contains("status: " + problem.getStatus() + ", code: " + ProblemDetails.getCode(problem));
  }
}
