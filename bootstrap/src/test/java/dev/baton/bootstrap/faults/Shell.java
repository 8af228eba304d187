package dev.baton.bootstrap.faults;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;

/** Runs operating system commands, for faults that Java cannot inject. */
final class Shell {
  static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));

  private Shell() {}

  static Process startProcess(String... command) {
    try {
      return new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static boolean tryRun(String... command) {
    return startProcess(command).onExit().join().exitValue() == 0;
  }

  static void sendSignal(String signal, Stream<ProcessHandle> processes) {
    String pids = processes.map(process -> " " + process.pid()).collect(joining());
    tryRun("sh", "-c", "kill " + signal + pids);
  }
}
