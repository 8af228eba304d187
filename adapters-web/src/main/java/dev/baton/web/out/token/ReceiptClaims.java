package dev.baton.web.out.token;

import dev.baton.application.model.ReceiptContent;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.CompletionSummary;
import dev.baton.web.in.http.Json;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Maps the content of a receipt to the claims that {@code docs/proof.md} lists. */
final class ReceiptClaims {
  /** Limits the size of a receipt, so that its link fits in a QR code. */
  private static final int MAX_SETTING_BYTES = 128;

  private ReceiptClaims() {}

  static Map<String, Object> of(ReceiptContent content) {
    Completion completion = content.completion();
    CompletionSummary summary = completion.summary();
    Map<String, Object> claims = new LinkedHashMap<>();
    claims.put("jti", content.id());
    claims.put("iat", content.issuedAt().getEpochSecond());
    content.issuerUrl().ifPresent(url -> claims.put("iss", url));
    claims.put("sub", content.user().iamId());
    content.name().ifPresent(name -> claims.put("name", name.value()));
    claims.put("domain_id", content.user().tenantId());
    claims.put("task_key", completion.taskPeriod().task().key().value());
    claims.put("title", summary.title());
    claims.put("period_start", completion.taskPeriod().periodStart());
    claims.put("attempt", completion.attempt());
    claims.put("completed_at", completion.at());
    claims.put("earned_at", completion.earnedAt());
    claims.put("earned_on", content.earnedOn());
    claims.put("zone", content.zone().getId());
    completion.validUntil().ifPresent(instant -> claims.put("valid_until", instant));
    claims.put("time_ms", summary.time().toMillis());
    claims.put("waived", completion.waiver().isPresent());
    summary.findWaivedCount().ifPresent(count -> claims.put("waived_count", count));
    putImports(claims, completion);
    claims.put("evaluator", completion.evaluator());
    putSettings(claims, completion.settings());
    claims.put("checks_asked", summary.checksAsked());
    claims.put("checks_answered", summary.checksAnswered());
    return claims;
  }

  private static void putImports(Map<String, Object> claims, Completion completion) {
    CompletionSummary summary = completion.summary();
    claims.put("imported", completion.imported().isPresent());
    completion.imported().ifPresent(imported -> claims.put("source", imported.source()));
    if (summary.importedTime().isPositive()) {
      claims.put("imported_ms", summary.importedTime().toMillis());
    }
    if (summary.importedCount() > 0) {
      claims.put("imported_count", summary.importedCount());
    }
  }

  /** Replaces each long setting, such as the lessons of a course, with its number of values. */
  private static void putSettings(Map<String, Object> claims, Map<String, Object> settings) {
    Map<String, Object> included = new LinkedHashMap<>();
    Map<String, Integer> omittedValueCounts = new LinkedHashMap<>();
    settings.forEach((name, value) -> {
      if (Json.MAPPER.writeValueAsBytes(value).length <= MAX_SETTING_BYTES) {
        included.put(name, value);
      } else {
        omittedValueCounts.put(name, value instanceof Collection<?> values ? values.size() : 1);
      }
    });
    claims.put("settings", included);
    if (!omittedValueCounts.isEmpty()) {
      claims.put("omitted_settings", omittedValueCounts);
    }
  }
}
