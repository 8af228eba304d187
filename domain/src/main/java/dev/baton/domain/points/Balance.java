package dev.baton.domain.points;

import dev.baton.domain.Invalid;
import dev.baton.domain.error.BusinessRuleException;
import java.time.Instant;

/**
 * A user's points balance.
 *
 * @param points the points available to spend
 * @param lifetimePoints all points ever credited and not reversed
 * @param entryCount the number of ledger entries
 */
public record Balance(long points, long lifetimePoints, long entryCount) {
  public static final Balance ZERO = new Balance(0, 0, 0);

  /**
   * Returns the next ledger entry for {@code posting}. Throws if it would overdraw or overflow the
   * balance.
   */
  public LedgerEntry createEntry(Posting posting, Instant now) {
    long amount = posting.amount();
    if (amount < -points) {
      throw new BusinessRuleException.InsufficientPointsException(points, -amount);
    }
    // Reversing a credit reduces lifetimePoints. Reversing a debit does not increase it.
    long lifetimeDelta =
        posting.reversedEntryNumber().isPresent() ? Math.min(0, amount) : Math.max(0, amount);
    // An award is never rejected: it is small, and MAX_AMOUNT is far below Long.MAX_VALUE.
    if (posting.task().isEmpty()
        && lifetimeDelta > Math.max(0, Posting.MAX_AMOUNT - lifetimePoints)) {
      throw new Invalid(
          "amount", "would raise the user's lifetime points above " + Posting.MAX_AMOUNT + ".");
    }
    return new LedgerEntry(
        posting, now, new Balance(points + amount, lifetimePoints + lifetimeDelta, entryCount + 1));
  }
}
