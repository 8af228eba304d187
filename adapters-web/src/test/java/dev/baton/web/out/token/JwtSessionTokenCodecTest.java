package dev.baton.web.out.token;

import static dev.baton.domain.TaskFixtures.COVERAGE_TASK;
import static dev.baton.domain.TaskFixtures.EVALUATORS;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.port.out.SessionTokenCodec;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.TestClock;
import dev.baton.domain.account.UserId;
import dev.baton.domain.builtin.CoverageEvaluator;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.evaluator.ConfiguredEvaluator;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.session.PendingEvidence;
import dev.baton.domain.session.ProgressSnapshot;
import dev.baton.domain.session.Session;
import dev.baton.domain.session.SessionIdentity;
import dev.baton.domain.session.SessionPresence;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.TimeWindow;
import dev.baton.kit.SessionVerifier;
import dev.baton.web.in.http.Json;
import io.jsonwebtoken.JwtParser;
import io.jsonwebtoken.Jwts;
import io.jsonwebtoken.io.AbstractDeserializer;
import java.io.Reader;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.spec.SecretKeySpec;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class JwtSessionTokenCodecTest {
  private static final String OLD_KEY = "an-old-signing-key-0123456789abcdef";
  private static final String NEW_KEY = "a-new-signing-key-0123456789abcdef";
  private static final SessionTokenCodec CODEC =
      new JwtSessionTokenCodec(
          List.of(NEW_KEY), "a-key-for-presence-checks-in-tests-01", EVALUATORS);
  private static final SessionIdentity LONGEST_IDENTITY =
      new SessionIdentity(
          new UserId("d".repeat(64), "u".repeat(255)),
          Long.MIN_VALUE,
          new TaskId(new TaskKey("t".repeat(64)), 1000),
          new CaseId("c".repeat(128)),
          "n".repeat(13),
          TestClock.START);
  private static final ConfiguredEvaluator VIDEO_EVALUATOR =
      TaskFixtures.parseDefinition(
              COVERAGE_TASK + "duration_seconds=86399.9 max_rate=2.1 max_gap_ms=600000")
          .configuredEvaluator();

  @Test
  void signsWithFirstKeyAndVerifiesWithAll() {
    Session session = createSession(VIDEO_EVALUATOR, new Random(1), 1, "played");
    String oldToken =
        new JwtSessionTokenCodec(
                List.of(OLD_KEY), "a-key-for-presence-checks-in-tests-01", EVALUATORS)
            .encode(session);
    SessionTokenCodec rotatingCodec =
        new JwtSessionTokenCodec(
            List.of(NEW_KEY, OLD_KEY), "a-key-for-presence-checks-in-tests-01", EVALUATORS);
    assertThat(CODEC.decode(rotatingCodec.encode(rotatingCodec.decode(oldToken))))
        .isEqualTo(session);
    assertThrown(BusinessRuleException.SessionInvalidException.class, () -> CODEC.decode(oldToken));
  }

  @Property(seed = "13", tries = 200)
  void roundTripsLargestVideoSessionInUnderTwoKilobytes(@ForAll long seed) {
    Session session = createSession(VIDEO_EVALUATOR, new Random(seed), 50, "played");
    String token = CODEC.encode(session);
    assertThat(CODEC.decode(token)).isEqualTo(session);
    assertThat(token).hasSizeLessThan(2048);
  }

  @Test
  void keepsLargestPluginSessionWithinTokenLimit() {
    String[] tracks =
        IntStream.range(0, SessionVerifier.MAX_TRACKS)
            .mapToObj(i -> ("" + i).repeat(SessionVerifier.MAX_NAME_BYTES))
            .toArray(String[]::new);
    assertThat(CODEC.encode(createSession(VIDEO_EVALUATOR, new Random(1), 64, tracks)))
        .hasSizeLessThan(3000);
  }

  @Property(seed = "14", tries = 1000)
  void writesTokensThatJjwtParsesAndRejectsAnyMutation(@ForAll long seed) {
    Random random = new Random(seed);
    JwtParser jjwt =
        Jwts.parser()
            .verifyWith(new SecretKeySpec(NEW_KEY.getBytes(UTF_8), "HmacSHA256"))
            .clock(() -> Date.from(Instant.EPOCH))
            .json(
                new AbstractDeserializer<>() {
                  @Override
                  protected Map<String, ?> doDeserialize(Reader json) {
                    return Json.MAPPER.readerFor(Map.class).readValue(json);
                  }
                })
            .build();
    String token =
        CODEC.encode(createSession(VIDEO_EVALUATOR, random, random.nextInt(9), "played"));
    assertThat(jjwt.parseSignedClaims(token).getPayload()).containsEntry("iam_id", "u".repeat(255));

    // Every modified token is rejected, which is at least as strict as any parser.
    int index =
        random.nextBoolean() ? random.nextInt(token.length()) : token.length() - random.nextInt(3);
    String mutated =
        token.substring(0, index)
            + List.of("", "A", ".", "=", " ", "é").get(random.nextInt(6))
            + token.substring(Math.min(token.length(), index + random.nextInt(2)));
    if (!mutated.equals(token)) {
      assertThrown(
          BusinessRuleException.SessionInvalidException.class, () -> CODEC.decode(mutated));
    }
  }

  @Test
  void readsTokensAcrossNodesWithDifferentEvaluatorSettings() {
    for (Setting<?> added :
        List.of(
            Setting.text("added", "").orElse("some text"),
            Setting.decimal("added", "", 1, 9).orElse(2.5))) {
      List<Setting<?>> settings =
          Stream.concat(CoverageEvaluator.TYPE.settings().stream(), Stream.of(added)).toList();
      EvaluatorType extendedType =
          new EvaluatorType("coverage", "", settings, CoverageEvaluator.TYPE.factory());
      SessionTokenCodec newCodec =
          new JwtSessionTokenCodec(
              List.of(NEW_KEY),
              "a-key-for-presence-checks-in-tests-01",
              new EvaluatorRegistry(List.of(extendedType)));
      Session oldSession = createSession(VIDEO_EVALUATOR, new Random(1), 6, "played");
      Session newSession =
          createSession(
              extendedType.configure(VIDEO_EVALUATOR.settings().byName()),
              new Random(1),
              6,
              "played");
      assertThat(CODEC.decode(newCodec.encode(newSession))).isEqualTo(oldSession);
      assertThat(newCodec.decode(CODEC.encode(oldSession))).isEqualTo(newSession);
    }
  }

  /**
   * Creates a session with {@code spanCount} unsaved spans, spread over a 12-hour session and a
   * 24-hour video.
   */
  private static Session createSession(
      ConfiguredEvaluator configuredEvaluator, Random random, int spanCount, String... tracks) {
    long start = TestClock.START.toEpochMilli();
    Evidence pending =
        Evidence.of(Evidence.TIME, createRandomSpans(random, spanCount / 2, start, 43_200_000));
    Evidence stored =
        Evidence.of(
            Evidence.TIME, createRandomSpans(random, 9, start - 1_000_000_000, 1_000_000_000));
    for (String track : tracks) {
      pending =
          pending.with(
              track, createRandomSpans(random, spanCount / 2 / tracks.length, 0, 86_400_000));
      stored = stored.with(track, createRandomSpans(random, 99, 0, 86_400_000));
    }
    Instant lastHeartbeatAt = TestClock.START.plusSeconds(43_200);
    Optional<ProgressSnapshot.CompletionInfo> completion =
        spanCount < 9
            ? Optional.of(
                new ProgressSnapshot.CompletionInfo(
                    lastHeartbeatAt.minusSeconds(9), 20, random.nextBoolean()))
            : Optional.empty();
    return new Session(
        LONGEST_IDENTITY,
        new ProgressSnapshot(
            configuredEvaluator,
            7,
            1,
            TimeWindow.NEVER,
            false,
            true,
            ProgressSnapshot.summarizeTracks(stored),
            Optional.empty(),
            completion),
        new PendingEvidence(pending, Evidence.NONE),
        lastHeartbeatAt,
        Readings.of("position_ms", 86_399_123.4),
        lastHeartbeatAt,
        SessionPresence.NONE);
  }

  private static Spans createRandomSpans(Random random, int count, long from, long length) {
    return Spans.ofEdges(
        random.longs(from, from + length).distinct().limit(2L * count).sorted().toArray());
  }
}
