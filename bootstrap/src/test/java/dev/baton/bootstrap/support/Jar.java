package dev.baton.bootstrap.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Runs the packaged jar in a separate process and directory, with the system clock. It is for *IT
 * tests.
 */
public record Jar(Process process, int port, Path log) implements AutoCloseable {
  /** The jar under test. Set {@code -Dbaton.jar} to test another version. */
  private static final Path JAR_FILE =
      Path.of(System.getProperty("baton.jar", "target/baton.jar")).toAbsolutePath();

  /** Starts the jar on a free port, and waits until it is ready. */
  public static Jar start(TestDatabase database, String... arguments) {
    return launch(findFreePort(), database, arguments).awaitReady();
  }

  /** Starts the jar without waiting. Arguments that begin with -X or -D are passed to the JVM. */
  public static Jar launch(int port, TestDatabase database, String... arguments) {
    try {
      Path directory =
          Files.createTempDirectory(Files.createDirectories(Path.of("target", "jars")), "run");
      List<String> command =
          new ArrayList<>(
              List.of(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1"));
      Stream.of(arguments).filter(argument -> argument.matches("-[XD].*")).forEach(command::add);
      command.addAll(List.of("-jar", JAR_FILE.toString()));
      command.addAll(
          Node.mergeArguments(
              List.of("--server.port=" + port),
              ApiClient.ARGUMENTS,
              database.arguments(),
              Stream.of(arguments).filter(argument -> !argument.matches("-[XD].*")).toList()));
      Path log = directory.resolve("baton.log");
      return new Jar(
          new ProcessBuilder(command)
              .directory(directory.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start(),
          port,
          log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static int findFreePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Jar awaitReady() {
    await()
        .atMost(Duration.ofMinutes(3))
        .ignoreException(UncheckedIOException.class)
        .until(() -> !process.isAlive() || api().get("/actuator/health/readiness").status() == 200);
    assertThat(process.isAlive()).as(this::readOutput).isTrue();
    return this;
  }

  public ApiClient api() {
    return ApiClient.forPort(port);
  }

  public String readOutput() {
    try {
      return Files.readString(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends SIGTERM, and waits for the process to exit. */
  public void stop() {
    process.destroy();
    process.onExit().orTimeout(1, TimeUnit.MINUTES).join();
  }

  /** Sends SIGKILL, and waits for the process to exit. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
