package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.*;
import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static dev.baton.domain.TaskFixtures.assertInvalid;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.Invalid;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.points.Balance;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.points.Posting;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AdjustPointsUseCaseTest extends UseCaseFixture {

  @Test
  void reusedIdempotencyKeyReturnsFirstResultUnlessRequestDiffers() {
    LedgerEntry first = adjustPoints(50, "Welcome", "a");
    adjustPoints(-5, "Mug", "b");

    assertThat(adjustPoints(50, "Welcome", "a")).isEqualTo(first);
    assertThrown(
        BusinessRuleException.IdempotencyKeyReusedException.class,
        () -> adjustPoints(51, "Welcome", "a"));
    assertThat(getBalance()).isEqualTo(45);
  }

  @Test
  void rejectsZeroAndOverflowButNeverTaskAward() {
    defineTask(CHECK_IN_TASK);
    adjustPoints(Posting.MAX_AMOUNT, "All", "a");

    assertThat(assertInvalid(() -> adjustPoints(0, "None", "b")).field()).isEqualTo("amount");
    assertThat(assertInvalid(() -> adjustPoints(1, "More", "b")).field()).isEqualTo("amount");
    assertThat(assertInvalid(() -> adjustPoints(-1, "Why", " ")).field())
        .isEqualTo("idempotency key");
    assertThat(checkIn("hello").taskProgress().isDone()).isTrue();
  }

  @Test
  void refundByReversalDoesNotIncreaseLifetimePoints() {
    adjustPoints(100, "Earned", "gift");
    for (int order = 0; order < 3; order++) {
      reverseEntry(adjustPoints(-100, "Mug", "order-" + order).getNumber());
    }

    assertThat(getUserProgress.getBalance(caller)).isEqualTo(new Balance(100, 100, 7));
    assertThat(reverseEntry(1).balanceAfter()).isEqualTo(new Balance(0, 0, 8));
  }

  @Test
  void reversesEntryOnceAndRejectsNegativeBalance() {
    assertThrown(BusinessRuleException.UserNotFoundException.class, () -> reverseEntry(1));
    adjustPoints(50, "Gift", "a");
    adjustPoints(-20, "Mug", "b");

    assertThrown(BusinessRuleException.InsufficientPointsException.class, () -> reverseEntry(1));
    assertThrown(BusinessRuleException.EntryNotFoundException.class, () -> reverseEntry(3));
    assertThat(reverseEntry(2)).isEqualTo(reverseEntry(2));
    assertThrown(BusinessRuleException.EntryIsAReversalException.class, () -> reverseEntry(3));
    assertThat(getBalance()).isEqualTo(50);
  }

  @Test
  void doesNotPayReversedAwardAgain() {
    defineTask(CHECK_IN_TASK);
    checkIn("hello");
    reverseEntry(1);

    assertThat(checkIn("hello").taskProgress().isDone()).isTrue();
    assertThat(getBalance()).isZero();
  }

  @Property(seed = "11", tries = 100)
  void balanceAlwaysEqualsLedgerSum(@ForAll long seed) {
    AdjustPointsUseCaseTest fixture = new AdjustPointsUseCaseTest();
    fixture.defineTask(CHECK_IN_TASK);
    fixture.defineTask(STREAK_TASK);
    Random random = new Random(seed);
    for (int step = 0; step < 30; step++) {
      fixture.performRandomOperation(random);

      List<Long> amounts =
          fixture.getUserProgress.listLedgerEntries(fixture.caller, SINGLE_PAGE).items().stream()
              .map(entry -> entry.posting().amount())
              .toList();
      assertThat(fixture.getUserProgress.getBalance(fixture.caller))
          .isEqualTo(
              new Balance(
                  amounts.stream().mapToLong(amount -> amount).sum(),
                  amounts.stream().mapToLong(amount -> Math.max(0, amount)).sum(),
                  amounts.size()));
      assertThat(fixture.getBalance()).isNotNegative();
    }
  }

  private void performRandomOperation(Random random) {
    clock.advance(Duration.ofHours(random.nextInt(12)));
    List<Object> before = database.snapshotRows();
    try {
      if (random.nextBoolean()) {
        checkIn("hello");
      } else {
        adjustPoints(random.nextInt(-20, 10), "Why", "key-" + random.nextInt(20));
      }
    } catch (BusinessRuleException.InsufficientPointsException
        | BusinessRuleException.IdempotencyKeyReusedException
        | Invalid exception) {
      assertThat(database.snapshotRows()).as("after %s", exception).isEqualTo(before);
    }
  }
}
