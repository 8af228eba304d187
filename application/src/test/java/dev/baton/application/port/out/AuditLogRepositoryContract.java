package dev.baton.application.port.out;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.AuditEntry;
import dev.baton.application.model.FieldChange;
import dev.baton.application.model.ReportFilter;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.UserId;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.task.TaskKey;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

public interface AuditLogRepositoryContract extends StorageContractSupport {
  @Test
  default void paginatesFilteredAuditEntriesNewestFirst() {
    List<AuditEntry> entries =
        List.of(
            createAuditEntry(0, "a", "x"),
            createAuditEntry(1, "a", "x"),
            createAuditEntry(1, "b", "x"),
            createAuditEntry(2, "a", "y"),
            createAuditEntry(3, "a", "x"));
    runInWriteTransaction(() -> entries.forEach(getStorage().auditLogRepository()::save));

    assertThat(findAuditEntries(null, null, null))
        .containsExactly(entries.get(3), entries.get(2), entries.get(1));
    assertThat(findAuditEntries("a", null, TASK_PERIOD.task().key()))
        .containsExactly(entries.get(3), entries.get(1));
    assertThat(findAuditEntries(null, "x", null)).containsExactly(entries.get(2), entries.get(1));
    assertThat(findAuditEntries("a", "x", null)).containsExactly(entries.get(1));
    assertThat(findAuditEntries(null, null, OTHER_TASK_PERIOD.task().key())).isEmpty();
  }

  @Test
  default void anonymizesIdAndReasonsOfOneUserOnly() {
    runInWriteTransaction(() ->
        List.of(
                createAuditEntry(1, "a", "x"),
                createAuditEntry(1, "b", "x"),
                createAuditEntry(1, "a", "y"))
            .forEach(getStorage().auditLogRepository()::save));

    runInWriteTransaction(
        () -> getStorage().auditLogRepository().anonymizeByUser(new UserId("a", "x")));

    assertThat(findAuditEntries(null, null, null))
        .extracting(item -> item.iamId().orElse("") + item.reason().orElse(""))
        .containsExactly("y理由", "x理由", "");
  }

  @Test
  default void findsLedgerEntryAndReversalByNumber() {
    AccountProfile user = createUser("a");
    LedgerEntry spent = StorageContractSupport.createDebitEvent(1, NOW).entry();
    LedgerEntry refund = spent.balanceAfter().createEntry(spent.createReversal("理由"), NOW);
    saveEvents(user, new AccountEvent.PointsChanged(spent), new AccountEvent.PointsChanged(refund));

    AccountRepository accountRepository = getStorage().accountRepository();
    List<Optional<LedgerEntry>> entries =
        updateAccount(
            user,
            item ->
                List.of(
                    accountRepository.findLedgerEntryByNumber(item, 1),
                    accountRepository.findReversalByEntryNumber(item, 1),
                    accountRepository.findLedgerEntryByNumber(item, 3),
                    accountRepository.findReversalByEntryNumber(item, 2)));
    assertThat(entries)
        .containsExactly(
            Optional.of(spent), Optional.of(refund), Optional.empty(), Optional.empty());
  }

  private List<AuditEntry> findAuditEntries(String tenantId, String user, TaskKey task) {
    ReportFilter<TaskKey> filter =
        new ReportFilter<>(
            NOW.plusSeconds(1),
            NOW.plusSeconds(3),
            Optional.ofNullable(task),
            Optional.ofNullable(tenantId));
    return fetchAllPages(request ->
        getStorage().auditLogRepository().findAll(filter, Optional.ofNullable(user), request));
  }

  private static AuditEntry createAuditEntry(int second, String tenantId, String user) {
    return new AuditEntry(
        NOW.plusSeconds(second),
        "钥匙",
        AuditEntry.Kind.TASK_WAIVED,
        Optional.of(tenantId),
        Optional.of(user),
        Optional.of(TASK_PERIOD.task().key()),
        Optional.of(2L),
        Optional.of(-3L),
        Optional.of("理由"),
        List.of(
            new FieldChange("points", Optional.of(10L), Optional.of(20L), false),
            new FieldChange("cases", Optional.empty(), Optional.of(List.of("理")), true)));
  }
}
