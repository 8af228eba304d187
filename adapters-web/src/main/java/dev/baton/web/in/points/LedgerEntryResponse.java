package dev.baton.web.in.points;

import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.points.Posting;
import java.time.Instant;
import java.util.Optional;

/** A ledger entry with the resulting balance. */
public record LedgerEntryResponse(
    long entry,
    Instant at,
    long amount,
    String reason,
    Optional<String> taskKey,
    Optional<Long> reverses,
    long balance,
    long lifetime) {

  public static LedgerEntryResponse of(LedgerEntry entry) {
    Posting posting = entry.posting();
    return new LedgerEntryResponse(
        entry.getNumber(),
        entry.at(),
        posting.amount(),
        posting.reason(),
        posting.task().map(id -> id.key().value()),
        posting.reversedEntryNumber(),
        entry.balanceAfter().points(),
        entry.balanceAfter().lifetimePoints());
  }
}
