package dev.baton.web.out.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedOutputStream;
import dev.baton.domain.evidence.Spans;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes values as zigzag varints for {@link VarintReader}. Not thread-safe. */
final class VarintWriter {
  /**
   * A tagged value is the index of its type in this list, followed by the value. The tag -1 means
   * null.
   */
  static final List<Class<?>> TAGGED_TYPES =
      List.of(Long.class, Double.class, Boolean.class, String.class);

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
  private final CodedOutputStream out = CodedOutputStream.newInstance(bytes, 256);

  VarintWriter writeLong(long value) {
    return runUnchecked(() -> out.writeSInt64NoTag(value));
  }

  /**
   * Reverses the bytes, because the low bits of a round number are zero and the varint then omits
   * them.
   */
  VarintWriter writeDouble(double value) {
    return writeLong(Long.reverseBytes(Double.doubleToLongBits(value)));
  }

  VarintWriter writeBoolean(boolean value) {
    return writeLong(value ? 1 : 0);
  }

  VarintWriter writeString(String value) {
    byte[] utf8 = value.getBytes(UTF_8);
    return writeLong(utf8.length).runUnchecked(() -> out.writeRawBytes(utf8));
  }

  VarintWriter writeSpans(Spans spans) {
    writeLong(spans.count());
    long previous = 0;
    for (long boundary : spans.edges()) {
      writeLong(boundary - previous);
      previous = boundary;
    }
    return this;
  }

  VarintWriter writeTagged(@Nullable Object value) {
    if (value == null) {
      return writeLong(-1);
    }
    writeLong(TAGGED_TYPES.indexOf(value.getClass()));
    return switch (value) {
      case Long longValue -> writeLong(longValue);
      case Double doubleValue -> writeDouble(doubleValue);
      case Boolean booleanValue -> writeBoolean(booleanValue);
      default -> writeString((String) value);
    };
  }

  <T> void writeMap(Map<String, T> values, Consumer<T> valueWriter) {
    writeLong(values.size());
    values.forEach((name, value) -> {
      writeString(name);
      valueWriter.accept(value);
    });
  }

  byte[] toBytes() {
    return runUnchecked(out::flush).bytes.toByteArray();
  }

  private VarintWriter runUnchecked(WriteOperation operation) {
    try {
      operation.run();
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private interface WriteOperation {
    void run() throws IOException;
  }
}
