package dev.baton.web.in.task;

import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.COVERAGE_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.EVALUATORS;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.MACSigner;
import dev.baton.application.port.out.SessionTokenCodec;
import dev.baton.domain.Invalid;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.TestClock;
import dev.baton.domain.account.UserId;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.session.ProgressSnapshot;
import dev.baton.domain.session.Session;
import dev.baton.domain.session.SessionIdentity;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskDefinition;
import dev.baton.domain.task.TaskId;
import dev.baton.web.in.http.FieldValue;
import dev.baton.web.in.http.Fields;
import dev.baton.web.in.http.Json;
import dev.baton.web.out.token.JwtSessionTokenCodec;
import java.text.ParseException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The Jazzer fuzz target. Each decoder must either throw its expected exception or return a value
 * that is unchanged by a serialization round trip.
 */
public enum Decoders {
  TOKEN(BusinessRuleException.SessionInvalidException.class, Decoders::decodeToken),
  BODY(
      Invalid.class,
      input ->
          Json.parseFields(input)
              .findField("readings")
              .map(FieldValue::asNumberMap)
              .ifPresent(Readings::new)),
  TASK(Invalid.class, Decoders::decodeTask);

  private static final String SIGNING_KEY = "a-signing-key-for-fuzzing-only-0123";
  private static final SessionTokenCodec TOKEN_CODEC =
      new JwtSessionTokenCodec(
          List.of(SIGNING_KEY), "a-key-for-presence-checks-in-tests-01", EVALUATORS);
  private static final List<String> TASKS =
      List.of(DWELL_TASK, COVERAGE_TASK, COUNT_TASK, STREAK_TASK);

  private final Class<? extends RuntimeException> expectedException;

  @SuppressWarnings("ImmutableEnumChecker") // The decoders are stateless.
  private final Consumer<byte[]> decoder;

  Decoders(Class<? extends RuntimeException> expectedException, Consumer<byte[]> decoder) {
    this.expectedException = expectedException;
    this.decoder = decoder;
  }

  public static void fuzzerTestOneInput(byte[] input) {
    Stream.of(values()).forEach(decoder -> decoder.acceptsInput(input));
  }

  boolean acceptsInput(byte[] input) {
    try {
      decoder.accept(input);
      return true;
    } catch (RuntimeException e) {
      if (!expectedException.isInstance(e)) {
        throw e;
      }
      return false;
    }
  }

  /** Decodes a valid token whose {@code s} claim is XORed with {@code input} and signed again. */
  private static void decodeToken(byte[] input) {
    try {
      String validToken = TOKEN_CODEC.encode(createSession());
      Map<String, Object> claims = JWSObject.parse(validToken).getPayload().toJSONObject();
      byte[] original = Base64.getUrlDecoder().decode(claims.get("s").toString());
      byte[] mutated = Arrays.copyOf(original, Math.max(original.length, input.length));
      for (int i = 0; i < input.length; i++) {
        mutated[i] ^= input[i];
      }
      claims.put("s", Base64.getUrlEncoder().withoutPadding().encodeToString(mutated));
      JWSObject token = new JWSObject(JWSObject.parse(validToken).getHeader(), new Payload(claims));
      token.sign(new MACSigner(SIGNING_KEY));
      assertRoundTrip(
          TOKEN_CODEC.decode(token.serialize()), TOKEN_CODEC::encode, TOKEN_CODEC::decode);
    } catch (ParseException | JOSEException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Session createSession() {
    TaskDefinition task = TaskFixtures.parseDefinition(COVERAGE_TASK);
    Instant now = TestClock.START;
    return Session.from(
        new SessionIdentity(
            new UserId("default", "ada"),
            1,
            new TaskId(task.key(), 1),
            task.cases().get(0),
            "nonce",
            now),
        new ProgressSnapshot(
            task.configuredEvaluator(),
            0,
            1,
            now.plusSeconds(60),
            false,
            false,
            ProgressSnapshot.summarizeTracks(Evidence.of(Evidence.TIME, Spans.of(0, 9))),
            Optional.empty(),
            Optional.empty()),
        now,
        Readings.of("position_ms", 1));
  }

  /** Decodes a valid task in which {@code input} selects one field and replaces its value. */
  private static void decodeTask(byte[] input) {
    Task sample =
        TaskFixtures.createTask(TASKS.get(input.length < 2 ? 0 : (input[0] & 0xFF) % TASKS.size()));
    Map<String, Object> fields = TaskJson.toResponse(sample.definition());
    List<String> names =
        Stream.concat(fields.keySet().stream(), Stream.of("zone", "opens_at", "closes_at"))
            .toList();
    if (input.length >= 2) {
      String name = names.get((input[1] & 0xFF) % names.size());
      String text = new String(input, 2, input.length - 2, UTF_8);
      fields.put(name, name.equals("cases") ? List.of(text) : text);
    }
    assertRoundTrip(
        TaskJson.toDefinition(sample.getKey(), new Fields(fields)),
        task -> Json.MAPPER.writeValueAsBytes(TaskJson.toResponse(task)),
        json -> TaskJson.toDefinition(sample.getKey(), Json.parseFields(json)));
  }

  private static <T, W> void assertRoundTrip(T value, Function<T, W> write, Function<W, T> read) {
    try {
      assertThat(read.apply(write.apply(value))).isEqualTo(value);
    } catch (RuntimeException e) {
      throw new AssertionError("An accepted value failed the serialization round trip", e);
    }
  }
}
