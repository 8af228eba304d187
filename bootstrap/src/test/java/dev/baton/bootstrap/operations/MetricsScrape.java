package dev.baton.bootstrap.operations;

import dev.baton.web.support.ApiClient;

/** One scrape of a node's Prometheus metrics. */
record MetricsScrape(String text) {
  static MetricsScrape of(ApiClient node) {
    return new MetricsScrape(node.asBackend().get("/actuator/prometheus").assertOk().body());
  }

  /** Returns the value of the first line that starts with {@code series}. */
  double getValue(String series) {
    String line =
        text.lines()
            .filter(candidate -> candidate.startsWith(series))
            .findFirst()
            .orElseThrow(() ->
                new AssertionError("No series starts with " + series + " in the scrape:\n" + text));
    return Double.parseDouble(line.substring(line.lastIndexOf(' ')));
  }
}
