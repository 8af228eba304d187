package dev.baton.persistence.common;

import static java.util.stream.Collectors.joining;

import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.time.ZoneHistory;
import dev.baton.domain.time.ZoneSetting;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * Encodes and decodes values that are stored in one column. Stored data must remain readable in
 * every later release.
 */
public final class ColumnCodec {
  public static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_LONG_FOR_INTS)
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .build();

  private ColumnCodec() {}

  public static Map<String, Object> parseJsonObject(String json) {
    return JSON.readValue(json, new TypeReference<>() {});
  }

  /** Formats {@code readings} as a JSON object, or returns null if there are none. */
  public static @Nullable String formatReadings(Readings readings) {
    return readings.equals(Readings.NONE) ? null : JSON.writeValueAsString(readings.values());
  }

  public static Readings parseReadings(@Nullable String json) {
    return json == null
        ? Readings.NONE
        : new Readings(JSON.readValue(json, new TypeReference<Map<String, Double>>() {}));
  }

  /**
   * Formats the initial zone, followed by each change and its effective time in epoch milliseconds:
   * {@code UTC Asia/Tokyo>1793674430626}.
   */
  public static String formatZones(ZoneHistory zones) {
    return zones.initialZone().name()
        + zones.changes().stream()
            .map(change -> " " + change.zone().name() + ">" + change.effectiveFrom().toEpochMilli())
            .collect(joining());
  }

  public static ZoneHistory parseZones(String text, ZoneId defaultZone) {
    String[] tokens = text.split("[ >]", -1);
    List<ZoneHistory.Change> changes = new ArrayList<>();
    for (int index = 1; index < tokens.length; index += 2) {
      changes.add(
          new ZoneHistory.Change(
              new ZoneSetting(tokens[index]),
              Instant.ofEpochMilli(Long.parseLong(tokens[index + 1]))));
    }
    return new ZoneHistory(defaultZone, new ZoneSetting(tokens[0]), changes);
  }
}
