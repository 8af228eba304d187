package dev.baton.web.in.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.AbstractWebTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportFilterTest extends AbstractWebTest {
  private static final String LEDGER_EXPORT_PATH = "/api/admin/exports/ledger.csv?";

  @ParameterizedTest
  @CsvSource({
    "from=2026-11-03&to=2026-11-03&task_key=check-in-daily, true",
    "from=, true",
    "from=2026-11-04, false",
    "to=2026-11-02, false",
    "to=2026-11-03T09:00:00Z, false"
  })
  void filtersByInstantOrDate(String query, boolean expectedMatch) {
    user.post("/api/growth/tasks/check-in-daily/check-ins", "").assertOk();
    assertThat(backend.get(LEDGER_EXPORT_PATH + query).assertOk().body().contains(iamId))
        .isEqualTo(expectedMatch);
  }

  @Test
  void rejectsEmptyTimeRange() {
    assertThat(backend.get(LEDGER_EXPORT_PATH + "from=2026-11-04&to=2026-11-03").getText("field"))
        .isEqualTo("to");
  }
}
