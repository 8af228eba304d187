package dev.baton.web.in.task;

import static java.util.stream.Collectors.toSet;

import dev.baton.application.model.TaskFields;
import dev.baton.application.model.TaskPrecondition;
import dev.baton.domain.Invalid;
import dev.baton.domain.task.Task;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.http.ETag;
import org.springframework.http.HttpHeaders;
import org.springframework.web.reactive.function.server.ServerRequest;

/**
 * Converts between a task's revision and the headers {@code ETag}, {@code If-Match} and {@code
 * If-None-Match}.
 */
final class ConditionalRequests {
  private ConditionalRequests() {}

  static String formatEntityTag(Task task) {
    return new ETag(TaskFields.computeRevision(task), false).formattedTag();
  }

  /**
   * A weak tag counts as its strong one, because a proxy that compresses a response weakens its
   * tag.
   */
  static TaskPrecondition readPrecondition(ServerRequest request) {
    return new TaskPrecondition(
        readRevisions(request, HttpHeaders.IF_MATCH),
        readRevisions(request, HttpHeaders.IF_NONE_MATCH).orElse(Set.of()));
  }

  private static Optional<Set<String>> readRevisions(ServerRequest request, String headerName) {
    List<String> values = request.headers().header(headerName);
    if (values.isEmpty()) {
      return Optional.empty();
    }
    Set<String> revisions =
        values.stream()
            .flatMap(value -> ETag.parse(value).stream())
            .map(ETag::tag)
            .collect(toSet());
    if (revisions.isEmpty()) {
      throw new Invalid(headerName, "must be * or the task's ETag, with its double quotes.");
    }
    return Optional.of(revisions);
  }
}
