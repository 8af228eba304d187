package dev.baton.application.pagination;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** One page of a list. A cursor is valid only for the list that issued it. */
public record Page<T>(List<T> items, Optional<String> nextCursor) {
  /** Returns a single page that contains all {@code items}. */
  @SafeVarargs
  public static <T> Page<T> of(T... items) {
    return new Page<>(List.of(items), Optional.empty());
  }

  /**
   * Creates a page from a list that was fetched with the limit {@link PageRequest#getFetchSize()}.
   */
  public static <T> Page<T> fromFetched(
      List<T> fetched, PageRequest request, Function<T, String> cursorExtractor) {
    int limit = request.limit();
    return fetched.size() <= limit
        ? new Page<>(fetched, Optional.empty())
        : new Page<>(
            fetched.subList(0, limit), Optional.of(cursorExtractor.apply(fetched.get(limit - 1))));
  }

  public <U> Page<U> flatMap(Function<T, Stream<U>> mapper) {
    return new Page<>(items.stream().flatMap(mapper).toList(), nextCursor);
  }

  public <U> Page<U> map(Function<T, U> mapper) {
    return new Page<>(items.stream().map(mapper).toList(), nextCursor);
  }
}
