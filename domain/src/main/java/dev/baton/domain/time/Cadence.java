package dev.baton.domain.time;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** How often a task starts a new period. A period is identified by its first date. */
public enum Cadence {
  /** One period that never ends. */
  ONCE(ChronoUnit.MILLENNIA.getDuration()),
  /** One period for each calendar day. */
  DAILY(Duration.ofDays(1)),
  /** One period for each week, from Monday. */
  WEEKLY(Duration.ofDays(7)),
  /** One period for each calendar month. */
  MONTHLY(Duration.ofDays(31)),
  /** One period for each calendar year. */
  YEARLY(Duration.ofDays(366));

  private final Duration longest;

  Cadence(Duration longest) {
    this.longest = longest;
  }

  /** {@return the length of the longest period, ignoring changes of the UTC offset} */
  public Duration longest() {
    return longest;
  }

  /**
   * {@return the maximum number of periods of this cadence that one enclosing period can overlap}
   *
   * @param enclosing the cadence of the enclosing period
   */
  public long periodsIn(Cadence enclosing) {
    if (this == ONCE || this == enclosing || enclosing == DAILY) {
      return 1;
    }
    return this == DAILY ? enclosing.longest.toDays() : enclosing.longest.dividedBy(longest) + 2;
  }

  /**
   * {@return the first date of the period that contains {@code date}}
   *
   * @param date a date in the task's time zone
   */
  public LocalDate startOf(LocalDate date) {
    return switch (this) {
      case ONCE -> LocalDate.EPOCH;
      case DAILY -> date;
      case WEEKLY -> date.with(DayOfWeek.MONDAY);
      case MONTHLY -> date.withDayOfMonth(1);
      case YEARLY -> date.withDayOfYear(1);
    };
  }

  /**
   * {@return the first date of the next period, or empty for {@link #ONCE}}
   *
   * @param start the first date of a period
   */
  public Optional<LocalDate> after(LocalDate start) {
    return switch (this) {
      case ONCE -> Optional.empty();
      case DAILY -> Optional.of(start.plusDays(1));
      case WEEKLY -> Optional.of(start.plusWeeks(1));
      case MONTHLY -> Optional.of(start.plusMonths(1));
      case YEARLY -> Optional.of(start.plusYears(1));
    };
  }
}
