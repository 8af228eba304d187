package dev.baton.bootstrap.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Reads CPU time from Linux's {@code /proc}, in microseconds. */
final class CpuTime {
  private static final long MICROS_PER_TICK = 10_000;

  private CpuTime() {}

  /**
   * Returns the CPU time of {@code process} and its descendants, excluding JIT compiler threads.
   */
  static long getProcessMicros(ProcessHandle process) {
    return Stream.concat(Stream.of(process), process.descendants())
            .mapToLong(handle -> readMicros(Path.of("/proc", "" + handle.pid()), 4))
            .sum()
        - getCompilerMicros(process);
  }

  static long getCompilerMicros(ProcessHandle process) {
    return Stream.of(Path.of("/proc", "" + process.pid(), "task").toFile().listFiles())
        .map(File::toPath)
        .filter(thread -> readStat(thread).contains("CompilerThre"))
        .mapToLong(thread -> readMicros(thread, 2))
        .sum();
  }

  /**
   * Sums the first {@code fieldCount} of these fields: user time, system time, and the same two for
   * terminated child processes.
   */
  private static long readMicros(Path directory, int fieldCount) {
    String stat = readStat(directory);
    return MICROS_PER_TICK
        * Stream.of(stat.substring(stat.lastIndexOf(')') + 1).split(" ", -1))
            .skip(12)
            .limit(fieldCount)
            .mapToLong(Long::parseLong)
            .sum();
  }

  private static String readStat(Path directory) {
    try {
      return Files.readString(directory.resolve("stat"));
    } catch (IOException e) {
      return "";
    }
  }
}
