package dev.baton.persistence.account;

import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.points.Balance;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.points.Posting;
import dev.baton.domain.task.TaskId;
import jakarta.persistence.AttributeOverride;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "ledger")
@AttributeOverride(name = "timestamp", column = @Column(name = "entered_at"))
class LedgerEntryEntity extends ReportedEntity {
  private long entryNumber;
  private long amount;
  private String reason;
  private @Nullable String taskKey;
  private @Nullable String idempotencyKey;

  @Column(name = "reverses")
  private @Nullable Long reversedEntryNumber;

  private long balance;

  @Column(name = "lifetime")
  private long lifetimePoints;

  LedgerEntryEntity() {}

  LedgerEntryEntity(AccountProfile owner, LedgerEntry entry) {
    super(owner, entry.at());
    entryNumber = entry.getNumber();
    amount = entry.posting().amount();
    reason = entry.posting().reason();
    taskKey = entry.posting().task().map(TaskId::serialize).orElse(null);
    idempotencyKey = entry.posting().idempotencyKey().orElse(null);
    reversedEntryNumber = entry.posting().reversedEntryNumber().orElse(null);
    balance = entry.balanceAfter().points();
    lifetimePoints = entry.balanceAfter().lifetimePoints();
  }

  LedgerEntry toLedgerEntry() {
    Posting posting =
        new Posting(
            amount,
            reason,
            Optional.ofNullable(taskKey).map(TaskId::parse),
            Optional.ofNullable(idempotencyKey),
            Optional.ofNullable(reversedEntryNumber));
    return new LedgerEntry(
        posting, getTimestamp(), new Balance(balance, lifetimePoints, entryNumber));
  }
}
