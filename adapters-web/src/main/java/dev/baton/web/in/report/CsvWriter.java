package dev.baton.web.in.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;

/** Encodes rows as CSV that spreadsheet applications read correctly. */
final class CsvWriter {
  /** Without a byte order mark, Excel decodes UTF-8 with the system code page. */
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  /**
   * Also matches after leading apostrophes. Otherwise the ids {@code =a} and {@code '=a} would be
   * exported as the same value.
   */
  private static final Pattern FORMULA_PREFIX =
      Pattern.compile("['\\p{javaWhitespace}]*+[-=+@＝＋－＠]");

  /**
   * All text is quoted, so a spreadsheet that also treats semicolons as delimiters does not split a
   * cell.
   */
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();

  private CsvWriter() {}

  static byte[] encodeHeader(List<String> columns) {
    return (BYTE_ORDER_MARK + String.join(",", columns) + FORMAT.getRecordSeparator())
        .getBytes(UTF_8);
  }

  static byte[] encodeRows(Stream<List<Object>> rows) {
    StringBuilder csv = new StringBuilder();
    try {
      for (List<Object> row : rows.toList()) {
        FORMAT.printRecord(csv, row.stream().map(CsvWriter::escapeFormula).toArray());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return csv.toString().getBytes(UTF_8);
  }

  /**
   * Prefixes text that starts like a formula with an apostrophe. Numbers are not escaped, so they
   * keep their sign.
   */
  private static Object escapeFormula(Object cell) {
    if (cell instanceof Optional<?> optional) {
      return optional.map(CsvWriter::escapeFormula).orElse("");
    }
    return cell instanceof String text && FORMULA_PREFIX.matcher(text).lookingAt()
        ? "'" + text
        : cell;
  }
}
