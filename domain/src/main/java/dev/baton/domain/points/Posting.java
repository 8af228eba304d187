package dev.baton.domain.points;

import dev.baton.domain.Invalid;
import dev.baton.domain.TextValidator;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskId;
import java.util.Optional;

/**
 * A points change that is not yet in the ledger: a task's award, or an adjustment or reversal by
 * the backend.
 *
 * @param reversedEntryNumber the number of the entry that it reverses, if any
 */
public record Posting(
    long amount,
    String reason,
    Optional<TaskId> task,
    Optional<String> idempotencyKey,
    Optional<Long> reversedEntryNumber) {
  /** The largest safe integer of a double, which is the only number type of many clients. */
  public static final long MAX_AMOUNT = (1L << 53) - 1;

  public static final int MAX_REASON_BYTES = 1000;
  public static final int MAX_KEY_BYTES = 255;

  public Posting {
    if (amount == 0) {
      throw new Invalid("amount", "must not be zero.");
    }
    TextValidator.requireValid("reason", reason, MAX_REASON_BYTES);
    idempotencyKey.ifPresent(
        key -> TextValidator.requireValid("idempotency key", key, MAX_KEY_BYTES));
  }

  /** Returns the posting for a completion of {@code task}, or empty if {@code points} is zero. */
  public static Optional<Posting> forAward(Task task, long points) {
    return points == 0
        ? Optional.empty()
        : Optional.of(
            new Posting(
                points,
                task.definition().title(),
                Optional.of(task.id()),
                Optional.empty(),
                Optional.empty()));
  }

  /** Returns true for a task's award, and false for an adjustment or a reversal. */
  public boolean isAward() {
    return task.isPresent() && reversedEntryNumber.isEmpty();
  }

  public static Posting forAdjustment(long amount, String reason, String idempotencyKey) {
    return new Posting(
        amount, reason, Optional.empty(), Optional.of(idempotencyKey), Optional.empty());
  }
}
