package dev.baton.persistence;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.h2.store.fs.FileBaseDefault;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;

/**
 * A simulated disk for one H2 file, which tracks which writes have been synced. Only one instance
 * is active at a time.
 */
final class FaultyDisk {
  private static final int BLOCK_SIZE = 4096;
  private static volatile FaultyDisk current;

  interface Hook {
    void run() throws IOException;
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Write(int position, byte[] bytes) {}

  volatile Hook beforeWrite = () -> {};
  volatile Hook beforeSync = () -> {};
  final AtomicLong readCount = new AtomicLong();
  final Path file;

  private final List<Write> unsyncedWrites = new ArrayList<>();
  private byte[] syncedImage = {};

  FaultyDisk(Path directory) {
    file = directory.resolve("baton.mv.db");
    current = this;
    FilePath.register(new FaultyFilePath());
  }

  String getJdbcUrl() {
    return "jdbc:h2:faulty:" + file.resolveSibling("baton");
  }

  /** Returns the file content that {@code kill -9} would leave. */
  byte[] captureImageAfterKill() {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns the file content after a power loss. Each unsynced write is randomly lost, kept, or
   * reduced to its first or last blocks.
   */
  synchronized byte[] captureImageAfterPowerLoss(Random random) {
    byte[] image = syncedImage.clone();
    for (Write write : unsyncedWrites) {
      int length = write.bytes().length;
      int splitOffset = random.nextInt(length / BLOCK_SIZE + 1) * BLOCK_SIZE;
      image =
          switch (random.nextInt(4)) {
            case 0 -> image;
            case 1 -> applyWrite(image, write, 0, length);
            case 2 -> applyWrite(image, write, 0, splitOffset);
            default -> applyWrite(image, write, splitOffset, length);
          };
    }
    return image;
  }

  private static byte[] applyWrite(byte[] image, Write write, int from, int to) {
    int end = write.position() + to;
    byte[] result = end > image.length ? Arrays.copyOf(image, end) : image;
    System.arraycopy(write.bytes(), from, result, write.position() + from, to - from);
    return result;
  }

  private synchronized void recordWrite(Write write) {
    unsyncedWrites.add(write);
  }

  private synchronized void recordSync(long size) {
    unsyncedWrites.forEach(
        write -> syncedImage = applyWrite(syncedImage, write, 0, write.bytes().length));
    unsyncedWrites.clear();
    syncedImage = size < syncedImage.length ? Arrays.copyOf(syncedImage, (int) size) : syncedImage;
  }

  /** H2 creates one instance per path. */
  public static final class FaultyFilePath extends FilePathWrapper {
    @Override
    public String getScheme() {
      return "faulty";
    }

    @Override
    public FileChannel open(String mode) throws IOException {
      return current.new RecordingChannel(getBase().open(mode));
    }
  }

  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // A slow write must not block a sync.
  private final class RecordingChannel extends FileBaseDefault {
    private final FileChannel delegate;

    RecordingChannel(FileChannel delegate) {
      this.delegate = delegate;
    }

    @Override
    public int read(ByteBuffer destination, long position) throws IOException {
      readCount.incrementAndGet();
      return delegate.read(destination, position);
    }

    @Override
    public int write(ByteBuffer from, long position) throws IOException {
      beforeWrite.run();
      byte[] bytes = new byte[from.remaining()];
      from.duplicate().get(bytes);
      recordWrite(new Write((int) position, bytes));
      return delegate.write(from, position);
    }

    @Override
    public void force(boolean metaData) throws IOException {
      beforeSync.run();
      recordSync(delegate.size());
    }

    @Override
    public long size() throws IOException {
      return delegate.size();
    }

    @Override
    protected void implTruncate(long size) throws IOException {
      delegate.truncate(size);
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) throws IOException {
      return delegate.tryLock(position, size, shared);
    }

    @Override
    protected void implCloseChannel() throws IOException {
      delegate.close();
    }
  }
}
