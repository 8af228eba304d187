package dev.baton.web.in.http;

import dev.baton.domain.account.Completion;
import dev.baton.domain.task.TaskKey;
import java.util.List;

/** Another task that the request completed, such as a course or a streak. */
public record AlsoCompletedResponse(String taskKey, long points) {
  public static List<AlsoCompletedResponse> fromCompletions(
      List<Completion> completions, TaskKey excludedTask) {
    return completions.stream()
        .filter(completion -> !completion.taskPeriod().task().key().equals(excludedTask))
        .map(completion ->
            new AlsoCompletedResponse(
                completion.taskPeriod().task().key().value(), completion.points()))
        .toList();
  }
}
