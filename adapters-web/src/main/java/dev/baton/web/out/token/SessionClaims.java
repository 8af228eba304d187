package dev.baton.web.out.token;

import dev.baton.domain.account.UserId;
import dev.baton.domain.evaluator.ConfiguredEvaluator;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evaluator.Settings;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.presence.PresenceState;
import dev.baton.domain.session.ExpiryPolicy;
import dev.baton.domain.session.PendingEvidence;
import dev.baton.domain.session.ProgressSnapshot;
import dev.baton.domain.session.Session;
import dev.baton.domain.session.SessionIdentity;
import dev.baton.domain.session.SessionPresence;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.springframework.util.Assert;

/**
 * A session as JWT claims: eight that clients may read, and {@code s} for the remaining state.
 * {@code s} is binary, because the cost of processing a token grows with every claim and byte.
 */
record SessionClaims(
    long accumulatedMs,
    String caseId,
    String domainId,
    String iamId,
    long lastBeatAt,
    String nonce,
    String taskKey,
    long exp,
    String s) {
  /**
   * Tokens are accepted for seven days, so older layouts must remain readable. A reader ignores
   * data after the fields that it knows, so appending a field does not require a new layout.
   */
  private static final int CURRENT_LAYOUT = 4;

  /** Encodes instants as offsets from the last heartbeat, which need fewer bytes. */
  static SessionClaims of(Session session) {
    long lastHeartbeatMillis = session.lastHeartbeatAt().toEpochMilli();
    SessionIdentity identity = session.identity();
    ProgressSnapshot snapshot = session.snapshot();
    Settings settings = snapshot.configuredEvaluator().settings();
    VarintWriter writer = new VarintWriter();
    writer
        .writeLong(CURRENT_LAYOUT)
        .writeLong(identity.accountId())
        .writeLong(identity.startedAt().toEpochMilli() - lastHeartbeatMillis);
    writer.writeString(snapshot.configuredEvaluator().name()).writeLong(settings.declared().size());
    settings
        .declared()
        .forEach(setting -> writer.writeTagged(settings.byName().get(setting.name())));
    writer
        .writeLong(snapshot.validUntil().toEpochMilli() - lastHeartbeatMillis)
        .writeBoolean(snapshot.closesTask())
        .writeBoolean(snapshot.exclusive());
    writer.writeMap(
        snapshot.tracks(), track -> writer.writeLong(track.total()).writeSpans(track.outline()));
    writer.writeBoolean(snapshot.completion().isPresent());
    snapshot
        .completion()
        .ifPresent(completion ->
            writer
                .writeLong(completion.at().toEpochMilli() - lastHeartbeatMillis)
                .writeLong(completion.points())
                .writeBoolean(completion.waived()));
    writer
        .writeLong(snapshot.evidenceVersion())
        .writeLong(snapshot.timeToMilestone().orElse(Duration.ZERO).toMillis());
    writer.writeMap(session.readings().values(), writer::writeDouble);
    writer.writeMap(session.pending().current().tracks(), writer::writeSpans);
    writer.writeMap(session.pending().nextPeriod().tracks(), writer::writeSpans);
    writer.writeLong(session.saveFailedAt().toEpochMilli());
    for (Optional<PresenceState> presenceState :
        List.of(session.presence().current(), session.presence().previous())) {
      writer.writeBoolean(presenceState.isPresent());
      presenceState.ifPresent(
          state -> PresenceStateCodec.write(state, lastHeartbeatMillis, writer));
    }
    if (snapshot.attempt() > 1 || identity.task().generation() > 1) {
      writer.writeLong(snapshot.attempt()).writeLong(identity.task().generation());
    }
    return new SessionClaims(
        session.getAccumulatedTime().toMillis(),
        identity.caseId().value(),
        identity.user().tenantId(),
        identity.user().iamId(),
        lastHeartbeatMillis,
        identity.nonce(),
        identity.task().key().value(),
        ExpiryPolicy.getExpiresAt(session).getEpochSecond(),
        Base64.getUrlEncoder().withoutPadding().encodeToString(writer.toBytes()));
  }

  /**
   * Decodes any supported layout. Layout 1 has no evidence version, milestone, waived flag, closing
   * flag or setting tags. No release issued layout 2. Layout 4 adds the exclusive flag and the
   * presence state of the previous period, and ends with the attempt and the task's generation,
   * which are 1 if they are absent.
   */
  Session toSession(EvaluatorRegistry evaluatorRegistry, LongUnaryOperator seedProvider) {
    VarintReader reader = new VarintReader(Base64.getUrlDecoder().decode(s));
    long layout = reader.readLong();
    Assert.isTrue(
        layout == 1 || layout == 3 || layout == CURRENT_LAYOUT,
        () ->
            "Token layout %d is not one of the supported layouts 1, 3 and %d."
                .formatted(layout, CURRENT_LAYOUT));
    boolean isFirstLayout = layout == 1;
    long accountId = reader.readLong();
    Instant startedAt = readInstant(reader);
    ConfiguredEvaluator configuredEvaluator =
        readEvaluator(reader, evaluatorRegistry.getType(reader.readString()), isFirstLayout);
    Instant validUntil = readInstant(reader);
    boolean closing = !isFirstLayout && reader.readBoolean();
    boolean exclusive = layout > 3 && reader.readBoolean();
    Map<String, ProgressSnapshot.TrackSummary> tracks =
        reader.readMap(
            () -> new ProgressSnapshot.TrackSummary(reader.readLong(), reader.readSpans()));
    Optional<ProgressSnapshot.CompletionInfo> completion =
        reader.readBoolean()
            ? Optional.of(
                new ProgressSnapshot.CompletionInfo(
                    readInstant(reader), reader.readLong(), isFirstLayout || reader.readBoolean()))
            : Optional.empty();
    int evidenceVersion = isFirstLayout ? 0 : (int) reader.readLong();
    Optional<Duration> milestone =
        Optional.of(Duration.ofMillis(isFirstLayout ? 0 : reader.readLong()))
            .filter(remaining -> !remaining.isZero());
    Readings readings = new Readings(reader.readMap(reader::readDouble));
    PendingEvidence pendingEvidence =
        new PendingEvidence(
            new Evidence(reader.readMap(reader::readSpans)),
            new Evidence(reader.readMap(reader::readSpans)));
    Instant saveFailedAt = Instant.ofEpochMilli(reader.readLong());
    Function<Boolean, Optional<Function<TaskId, PresenceState>>> readPresenceState =
        isPresent ->
            isPresent
                ? Optional.of(
                    PresenceStateCodec.read(
                        reader, lastBeatAt, seedProvider.applyAsLong(accountId)))
                : Optional.empty();
    var currentPresence =
        readPresenceState.apply(layout > 3 ? reader.readBoolean() : !reader.isAtEnd());
    var previousPresence = readPresenceState.apply(layout > 3 && reader.readBoolean());
    int attempt = reader.isAtEnd() ? 1 : (int) reader.readLong();
    TaskId task = new TaskId(new TaskKey(taskKey), reader.isAtEnd() ? 1 : (int) reader.readLong());
    SessionIdentity identity =
        new SessionIdentity(
            new UserId(domainId, iamId), accountId, task, new CaseId(caseId), nonce, startedAt);
    SessionPresence presence =
        new SessionPresence(
            currentPresence.map(state -> state.apply(task)),
            previousPresence.map(state -> state.apply(task)));
    ProgressSnapshot snapshot =
        new ProgressSnapshot(
            configuredEvaluator,
            evidenceVersion,
            attempt,
            validUntil,
            closing,
            exclusive,
            tracks,
            milestone,
            completion);
    return new Session(
        identity,
        snapshot,
        pendingEvidence,
        Instant.ofEpochMilli(lastBeatAt),
        readings,
        saveFailedAt,
        presence);
  }

  /**
   * Settings are positional. One that this node does not declare is skipped, and one that the token
   * lacks gets its default.
   */
  private static ConfiguredEvaluator readEvaluator(
      VarintReader reader, EvaluatorType type, boolean untagged) {
    Map<String, Object> values = new HashMap<>();
    List<Setting<?>> declared = type.settings();
    long settingCount = reader.readLong();
    Assert.isTrue(
        !untagged || settingCount <= declared.size(),
        "The token has more untagged settings than the evaluator declares.");
    for (int i = 0; i < settingCount; i++) {
      Object value = untagged ? reader.readValue(declared.get(i).type()) : reader.readTagged();
      if (i < declared.size() && value != null) {
        values.put(declared.get(i).name(), value);
      }
    }
    return type.configure(values);
  }

  private Instant readInstant(VarintReader reader) {
    return Instant.ofEpochMilli(lastBeatAt + reader.readLong());
  }
}
