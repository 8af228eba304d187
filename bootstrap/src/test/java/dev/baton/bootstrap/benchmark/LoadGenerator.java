package dev.baton.bootstrap.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestAssumptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Sends heartbeats for live sessions on one server, using wrk on the second core. */
record LoadGenerator(Server server, String kind, Path tokens, Instant startedAt) {
  private static final int SESSION_COUNT = 4000;

  /** The result of one wrk run, with the counts of credited heartbeats and of all other replies. */
  record Result(long credited, long uncredited, double seconds, double p99Ms) {
    double perSecond() {
      return credited / seconds;
    }

    Result assertAllCredited() {
      assertThat(uncredited).as("count of uncredited heartbeats").isZero();
      assertThat(credited).isPositive();
      return this;
    }
  }

  /** Starts {@code SESSION_COUNT} sessions, one per user, through the server's start endpoint. */
  static LoadGenerator create(Server server, String task, String kind) throws IOException {
    Instant startedAt = Instant.now();
    Map<String, Object> start =
        Map.of("case_id", "c5f78fbd5a5e48d98857520b3c8f6565", "readings", Map.of("position_ms", 0));
    List<String> tokens =
        IntStream.range(0, SESSION_COUNT)
            .parallel()
            .mapToObj(i ->
                server
                    .api()
                    .asUser("user-" + i)
                    .post("/api/growth/tasks/" + task + "/sessions", start)
                    .assertOk()
                    .getText("session_id"))
            .toList();
    return new LoadGenerator(
        server,
        kind,
        Files.write(Files.createTempFile(Path.of("target", "benchmark"), kind, ".txt"), tokens),
        startedAt);
  }

  /**
   * Sends heartbeats until JIT compilation settles. The server may use both cores during the
   * warm-up, which takes minutes on one core.
   */
  void warmUp() throws IOException {
    server.setCpuAffinity("0,1");
    double before;
    double after = server.getCompilationSeconds();
    int bursts = 0;
    do {
      before = after;
      runAtMaxRate(3);
      after = server.getCompilationSeconds();
    } while (after - before > 0.15 && ++bursts < 20);
    server.setCpuAffinity("0");
  }

  Result runAtMaxRate(int seconds) throws IOException {
    return awaitResult(launchWrk(seconds, 64, 0)).assertAllCredited();
  }

  /**
   * Sends about {@code perSecond} heartbeats per second, at random intervals on each of 500
   * connections.
   */
  Process startAtRate(int seconds, double perSecond) throws IOException {
    return launchWrk(seconds, 500, Math.round(500_000 / perSecond));
  }

  static Result awaitResult(Process wrk) throws IOException {
    String output = new String(wrk.getInputStream().readAllBytes(), UTF_8);
    Matcher result = Pattern.compile("RESULT (\\d+) (\\d+) (\\d+) (\\d+)").matcher(output);
    assertThat(result.find()).as(output).isTrue();
    return new Result(
        Long.parseLong(result.group(1)),
        Long.parseLong(result.group(2)),
        Long.parseLong(result.group(3)) / 1e6,
        Long.parseLong(result.group(4)) / 1e3);
  }

  private Process launchWrk(int seconds, int connections, long pauseMs) throws IOException {
    return new ProcessBuilder(
            "taskset",
            "-c",
            "1",
            TestAssumptions.requireExecutable("wrk").toString(),
            "-t1",
            "-c" + connections,
            "-d" + seconds,
            "--timeout",
            "10",
            "-s",
            "src/test/resources/benchmark/beats.lua",
            "http://127.0.0.1:" + server.port(),
            "--",
            tokens.toString(),
            kind,
            "" + startedAt.toEpochMilli(),
            "" + pauseMs)
        .redirectErrorStream(true)
        .start();
  }
}
