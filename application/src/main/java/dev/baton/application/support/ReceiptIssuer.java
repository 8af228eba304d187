package dev.baton.application.support;

import dev.baton.application.model.Receipt;
import dev.baton.application.model.ReceiptContent;
import dev.baton.application.model.ReceiptSettings;
import dev.baton.application.model.StoredCompletion;
import dev.baton.application.port.out.ReceiptIdCodec;
import dev.baton.application.port.out.ReceiptSigner;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.Completion;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.time.TaskCalendar;
import java.time.Clock;
import java.util.Optional;

/**
 * Issues the receipts of a user's completions. It signs them, so call it outside any transaction.
 */
public final class ReceiptIssuer {
  private final ReceiptSigner signer;
  private final ReceiptIdCodec idCodec;
  private final ReceiptSettings settings;
  private final Clock clock;

  public ReceiptIssuer(
      ReceiptSigner signer, ReceiptIdCodec idCodec, ReceiptSettings settings, Clock clock) {
    this.signer = signer;
    this.idCodec = idCodec;
    this.settings = settings;
    this.clock = clock;
  }

  public Receipt issueReceipt(
      AccountProfile profile, TaskCatalog catalog, StoredCompletion stored) {
    Completion completion = stored.completion();
    return new Receipt(
        completion,
        completion.revocation().isPresent()
            ? Optional.empty()
            : Optional.of(signer.sign(createContent(profile, catalog, stored))));
  }

  private ReceiptContent createContent(
      AccountProfile profile, TaskCatalog catalog, StoredCompletion stored) {
    Completion completion = stored.completion();
    TaskCalendar calendar =
        new TaskCalendar(
            catalog.getZoneHistory(completion.taskPeriod().task()), profile.zoneHistory());
    return new ReceiptContent(
        idCodec.encode(stored.id()),
        clock.instant(),
        settings.issuerUrl(),
        profile.user(),
        profile.name().filter(_ -> settings.includesName()),
        completion,
        calendar.getZoneAt(completion.earnedAt()),
        calendar.getDateAt(completion.earnedAt()));
  }
}
