package dev.baton.kit;

import static dev.baton.kit.EvaluatorKit.assertInvariant;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.domain.account.UserId;
import dev.baton.domain.evaluator.ConfiguredEvaluator;
import dev.baton.domain.evaluator.Evaluator;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.session.Heartbeat;
import dev.baton.domain.session.ProgressSnapshot;
import dev.baton.domain.session.Session;
import dev.baton.domain.session.SessionIdentity;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.time.TimeWindow;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * Verifies the token invariants by replaying the samples in random order, with many pauses and
 * mostly failing saves.
 */
public final class SessionVerifier {
  /** The maximum number of tracks in a token, excluding the time track. */
  public static final int MAX_TRACKS = 4;

  public static final int MAX_NAME_BYTES = 16;

  private static final SessionIdentity IDENTITY =
      new SessionIdentity(
          new UserId("domain", "user"),
          1,
          TaskId.parse("task"),
          new CaseId("case"),
          "nonce",
          EvaluatorKit.START);

  private SessionVerifier() {}

  static void verify(ConfiguredEvaluator configuredEvaluator, List<Readings> samples) {
    Evaluator evaluator = configuredEvaluator.evaluator();
    Random random = new Random(1);
    Evidence saved = Evidence.NONE;
    Session session = startSession(configuredEvaluator, saved, EvaluatorKit.START, samples.get(0));
    for (int iteration = 0; iteration < 600; iteration++) {
      int sampleIndex = random.nextInt(1, samples.size());
      session =
          applyHeartbeat(
              session,
              Duration.ofSeconds(random.nextInt(60)),
              new Heartbeat(true, false, samples.get(sampleIndex - 1)));
      session =
          applyHeartbeat(
              session,
              session.getHeartbeatInterval(),
              new Heartbeat(false, false, samples.get(sampleIndex)));

      Evidence actualEvidence = evaluator.merge(saved, session.pending().current());
      Progress actualProgress = evaluator.progress(actualEvidence);
      assertInvariant(
          actualEvidence.with(Evidence.TIME, Spans.NONE).tracks().size() <= MAX_TRACKS
              && actualEvidence.tracks().keySet().stream()
                  .allMatch(name -> name.getBytes(UTF_8).length <= MAX_NAME_BYTES)
              && session.pending().getSpanCount() <= 64,
          "a token stays within its size limit: at most %d tracks with names of up to %d bytes, and a few new spans for each heartbeat"
              .formatted(MAX_TRACKS, MAX_NAME_BYTES));
      assertInvariant(
          session.getProgress().current() <= actualProgress.current(),
          "a token reports no more progress than a save would compute");
      assertInvariant(
          session.mayReachTarget() || !actualProgress.reached(),
          "a token detects that the target is reached");
      if (iteration < 5 || iteration % 100 == 0) {
        saved = actualEvidence;
        session =
            startSession(
                configuredEvaluator, saved, session.lastHeartbeatAt(), samples.get(sampleIndex));
      }
    }
  }

  private static Session startSession(
      ConfiguredEvaluator configuredEvaluator, Evidence saved, Instant now, Readings readings) {
    return Session.from(
        IDENTITY,
        new ProgressSnapshot(
            configuredEvaluator,
            0,
            1,
            TimeWindow.NEVER,
            false,
            false,
            ProgressSnapshot.summarizeTracks(saved),
            Optional.empty(),
            Optional.empty()),
        now,
        readings);
  }

  private static Session applyHeartbeat(Session session, Duration gap, Heartbeat heartbeat) {
    Instant now = session.lastHeartbeatAt().plus(gap);
    return session.applyHeartbeat(heartbeat, now).recordFailedSave(session, now);
  }
}
