package dev.baton.domain;

/** Validates text before it is stored: it must be non-blank, printable and of bounded size. */
public final class TextValidator {
  private TextValidator() {}

  /** Returns {@code text} if it is one non-blank line of at most {@code maxBytes} UTF-8 bytes. */
  public static String requireValid(String field, String text, int maxBytes) {
    if (text.isBlank()) {
      throw new Invalid(field, "must not be blank.");
    }
    int byteCount = 0;
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      if (Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE) {
        throw new Invalid(field, "must be one line of text, with no control characters.");
      }
      byteCount += c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
      i += Character.charCount(c);
    }
    if (byteCount > maxBytes) {
      throw new Invalid(
          field, "is too long: " + byteCount + " bytes, and the limit is " + maxBytes + ".");
    }
    return text;
  }

  /**
   * Trims invisible characters from both ends of a name, so that it can be compared, and validates
   * the result.
   */
  public static String normalizeName(String field, String text, int maxBytes) {
    int from = 0;
    int to = text.length();
    while (from < to - 1 && isInvisible(text.charAt(from))) {
      from++;
    }
    while (from < to - 1 && isInvisible(text.charAt(to - 1))) {
      to--;
    }
    return requireValid(field, text.substring(from, to), maxBytes);
  }

  /**
   * Returns {@code text} with each whole-word, case-insensitive match of {@code word} replaced by
   * an asterisk.
   */
  public static String maskWord(String text, String word) {
    StringBuilder masked = new StringBuilder(text);
    for (int from = 0; from + word.length() <= masked.length(); from++) {
      int to = from + word.length();
      if (masked.substring(from, to).equalsIgnoreCase(word)
          && (from == 0 || !isWordCharacter(masked.charAt(from - 1)))
          && (to == masked.length() || !isWordCharacter(masked.charAt(to)))) {
        masked.replace(from, to, "*");
      }
    }
    return masked.toString();
  }

  /**
   * Only ASCII characters extend a word, because some other scripts do not separate words with
   * spaces.
   */
  private static boolean isWordCharacter(char c) {
    return c < 0x80 && Character.isLetterOrDigit(c);
  }

  private static boolean isInvisible(char c) {
    return Character.isSpaceChar(c) || c == '\t' || Character.getType(c) == Character.FORMAT;
  }
}
