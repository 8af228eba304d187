package dev.baton.bootstrap.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bootstrap.support.Jar;
import dev.baton.domain.TestAssumptions;
import dev.baton.persistence.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** A dedicated PostgreSQL server that a test can stop and suspend. */
public final class PostgresServer implements AutoCloseable {
  private final Path binDirectory;
  private final Path directory;
  private final int port = Jar.findFreePort();
  private final String password;
  private final Thread shutdownHook = new Thread(this::stopAndDelete);

  public PostgresServer() throws IOException {
    this(UUID.randomUUID().toString());
    writeFile("password", password);
    runProgram(
        "initdb",
        "--no-sync",
        "--auth=scram-sha-256",
        "--pwfile=password",
        "--username=postgres",
        "--encoding=UTF8",
        "--locale=C",
        "data");
    start();
  }

  private PostgresServer(String password) throws IOException {
    this.password = password;
    binDirectory = TestAssumptions.requireExecutable("initdb").toRealPath().getParent();
    directory = Files.createTempDirectory("baton-postgres");
    if (Shell.IS_ROOT) {
      var principalLookup = FileSystems.getDefault().getUserPrincipalLookupService();
      Files.setOwner(directory, principalLookup.lookupPrincipalByName("postgres"));
    }
    Runtime.getRuntime().addShutdownHook(shutdownHook);
  }

  /**
   * Starts a synchronous standby, which receives each commit before this server acknowledges it.
   */
  public PostgresServer createStandby() throws IOException {
    PostgresServer standby = new PostgresServer(password);
    standby.runProgram(
        "pg_basebackup",
        "--port=" + port,
        "--pgdata=data",
        "--checkpoint=fast",
        "--no-sync",
        "--write-recovery-conf");
    standby.start();
    alterSystem("synchronous_standby_names = '*'");
    return standby;
  }

  public void promote() {
    runProgram("pg_ctl", "--wait", "-D", "data", "promote");
  }

  /** Changes a server setting, including for open sessions. */
  public void alterSystem(String setting) {
    runProgram("psql", "-c", "alter system set " + setting, "-c", "select pg_reload_conf()");
  }

  /** Returns the database with the password in its URL, where it is most likely to leak. */
  public TestDatabase getDatabase() {
    return getDatabaseAt(port);
  }

  /**
   * Returns the same database at other {@code ports}, such as those of a pooler or of several
   * servers.
   */
  public TestDatabase getDatabaseAt(int... ports) {
    String hosts =
        IntStream.of(ports).mapToObj(hostPort -> "127.0.0.1:" + hostPort).collect(joining(","));
    String url = "jdbc:postgresql://" + hosts + "/postgres?user=postgres&password=" + password;
    return new TestDatabase(url, List.of("--spring.datasource.url=" + url), () -> {});
  }

  public int getPort() {
    return port;
  }

  public String getPassword() {
    return password;
  }

  public void start() {
    runProgram(
        "pg_ctl",
        "--wait",
        "-D",
        "data",
        "-l",
        "log",
        "-o",
        "-h 127.0.0.1 -k '' -p " + port,
        "start");
  }

  /**
   * Simulates a crash: stops the server without a checkpoint or an orderly disconnect of clients.
   */
  public void stop() {
    runProgram("pg_ctl", "--wait", "-D", "data", "-m", "immediate", "stop");
  }

  /** Simulates a network failure: connections stay open, but the server does not respond. */
  public void suspend() {
    sendSignal("-STOP");
  }

  public void resume() {
    sendSignal("-CONT");
  }

  /** Runs a PostgreSQL program against this server, and returns its output. */
  public String runProgram(String program, String... arguments) {
    return runProgramWithInput("", program, arguments);
  }

  public String runProgramWithInput(String input, String program, String... arguments) {
    // PostgreSQL refuses to run as root.
    List<String> command =
        new ArrayList<>(Shell.IS_ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
    command.add(binDirectory.resolve(program).toString());
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
    builder
        .environment()
        .putAll(
            Map.of(
                "PGHOST",
                "127.0.0.1",
                "PGPORT",
                "" + port,
                "PGUSER",
                "postgres",
                "PGPASSWORD",
                password,
                "PGDATABASE",
                "postgres"));
    try {
      Process process = builder.start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      }
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.onExit().join().exitValue()).as(output).isZero();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(shutdownHook);
    stopAndDelete();
  }

  /** Writes a file that the server's OS user can read and that is deleted with the server. */
  Path writeFile(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  private void stopAndDelete() {
    if (Files.exists(getPidFile())) {
      resume();
      stop();
    }
    FileSystemUtils.deleteRecursively(directory.toFile());
  }

  private Path getPidFile() {
    return directory.resolve("data/postmaster.pid");
  }

  /** Signals the parent process first, so that it cannot fork a child that misses the signal. */
  private void sendSignal(String signal) {
    try {
      ProcessHandle server =
          ProcessHandle.of(Long.parseLong(Files.readAllLines(getPidFile()).get(0))).orElseThrow();
      Shell.sendSignal(signal, Stream.of(server));
      Shell.sendSignal(signal, server.children());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
