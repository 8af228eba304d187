package dev.baton.domain.time;

import static java.util.stream.Collectors.toMap;

import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The time zone that determines day boundaries: an IANA zone, the user's zone, or the
 * installation's default.
 */
public record ZoneSetting(String name) {
  public static final ZoneSetting DEFAULT = new ZoneSetting("default");
  public static final ZoneSetting USER = new ZoneSetting("user");

  private static final Map<String, ZoneSetting> IANA_ZONES =
      ZoneId.getAvailableZoneIds().stream()
          .collect(toMap(id -> id.toLowerCase(Locale.ROOT), ZoneSetting::new));

  /** Returns the IANA zone with this case-insensitive {@code name}, if it exists. */
  public static Optional<ZoneSetting> findIanaZone(String name) {
    return Optional.ofNullable(IANA_ZONES.get(name.strip().toLowerCase(Locale.ROOT)));
  }

  /** Returns the named IANA zone, or {@code defaultZone} for {@code DEFAULT} and {@code USER}. */
  ZoneId resolveZoneId(ZoneId defaultZone) {
    return equals(DEFAULT) || equals(USER) ? defaultZone : ZoneId.of(name);
  }
}
