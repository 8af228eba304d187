package dev.baton.web.in.http;

import dev.baton.domain.evaluator.Readings;

/** Parses the optional {@code readings} field of a start request, a heartbeat or an event. */
public final class ReadingsParser {
  private ReadingsParser() {}

  public static Readings parseReadings(Fields body) {
    return body.findField("readings")
        .map(FieldValue::asNumberMap)
        .map(Readings::new)
        .orElse(Readings.NONE);
  }
}
