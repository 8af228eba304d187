package dev.baton.web.out.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedInputStream;
import dev.baton.domain.evidence.Spans;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Reads the output of {@link VarintWriter}. Throws {@link IllegalArgumentException} on malformed
 * input.
 */
final class VarintReader {
  private final CodedInputStream in;
  private final int length;

  VarintReader(byte[] bytes) {
    this.in = CodedInputStream.newInstance(bytes);
    this.length = bytes.length;
  }

  long readLong() {
    try {
      return in.readSInt64();
    } catch (IOException e) {
      throw new IllegalArgumentException(e);
    }
  }

  boolean isAtEnd() {
    return in.getTotalBytesRead() == length;
  }

  double readDouble() {
    return Double.longBitsToDouble(Long.reverseBytes(readLong()));
  }

  boolean readBoolean() {
    return readLong() != 0;
  }

  String readString() {
    try {
      return new String(in.readRawBytes(in.readSInt32()), UTF_8);
    } catch (IOException e) {
      throw new IllegalArgumentException(e);
    }
  }

  Spans readSpans() {
    long spanCount = readLong();
    Assert.isTrue(
        spanCount >= 0 && spanCount < 4096,
        () -> "Span count %d is not in the range 0 to 4095.".formatted(spanCount));
    long[] boundaries = new long[2 * (int) spanCount];
    for (int i = 0; i < boundaries.length; i++) {
      boundaries[i] = readLong() + (i == 0 ? 0 : boundaries[i - 1]);
    }
    return Spans.ofEdges(boundaries);
  }

  @Nullable Object readTagged() {
    long tag = readLong();
    Assert.isTrue(
        tag >= -1 && tag < VarintWriter.TAGGED_TYPES.size(),
        () -> "Type tag %d is unknown.".formatted(tag));
    return tag < 0 ? null : readValue(VarintWriter.TAGGED_TYPES.get((int) tag));
  }

  Object readValue(Class<?> type) {
    if (type == Long.class) {
      return readLong();
    }
    if (type == Double.class) {
      return readDouble();
    }
    return type == Boolean.class ? readBoolean() : readString();
  }

  <T> Map<String, T> readMap(Supplier<T> valueReader) {
    Map<String, T> values = new HashMap<>();
    for (long remaining = readLong(); remaining > 0; remaining--) {
      values.put(readString(), valueReader.get());
    }
    return values;
  }
}
