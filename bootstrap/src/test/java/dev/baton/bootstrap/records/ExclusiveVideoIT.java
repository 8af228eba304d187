package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A video that loses time to its {@code exclusive} group loses the parts played in that time. */
class ExclusiveVideoIT extends OnRecordsNode {

  private final ApiClient user = learner.api();
  private String video;
  private String article;
  private ApiResponse session;
  private int positionSeconds;

  @BeforeEach
  void startVideo() {
    String group = "'exclusive':'" + ApiClient.generateName("group") + "'";
    video =
        admin.defineTask(
            "{'evaluator':'coverage','period':'ONCE','points':5,'cases':['case-1'],'duration_seconds':60,%s}"
                .formatted(group));
    article = admin.defineLesson("ONCE", 600, group);
    session = learner.startVideo(video);
  }

  @Test
  void thePartToReplayIsThePartThatOverlapped() {
    play(12, 1);
    playWithArticleOpen(4, 1);
    play(44, 1);

    assertThat(listParts()).containsExactly("0-12000", "16000-60000");
    assertThat(session.getText("lost/0/task_key")).isEqualTo(article);
    assertThat(session.getLong("lost/0/ms")).isEqualTo(4000);
    assertThat(learner.getProgress(video)).isEqualTo("todo 56000/57000");

    seekTo(12);
    play(4, 1);
    assertThat(session.getText("outcome")).isEqualTo("completed");
  }

  @Test
  void atDoubleSpeedTwiceAsMuchOfTheVideoOverlaps() {
    play(8, 2);
    playWithArticleOpen(4, 2);
    play(8, 2);
    save();

    assertThat(listParts()).containsExactly("0-16000", "24000-40000");
  }

  @Test
  void anOverlapIsLocatedAcrossABackwardSeek() {
    seekTo(40);
    play(4, 1);
    playWithArticleOpen(4, 1);
    play(4, 1);
    seekTo(0);
    play(12, 1);
    save();

    assertThat(listParts()).containsExactly("0-12000", "40000-44000", "48000-52000");
  }

  /** Plays for {@code seconds} of clock time at {@code rate}, with a beat every 4 s. */
  private void play(int seconds, int rate) {
    for (int elapsed = 0; elapsed < seconds; elapsed += 4) {
      clock.advance(4000);
      positionSeconds += 4 * rate;
      session = user.sendHeartbeat(session, "readings", getReadings()).assertOk();
    }
  }

  private void playWithArticleOpen(int seconds, int rate) {
    ApiResponse articleSession = user.startSession(article).assertOk();
    play(seconds, rate);
    user.sendHeartbeat(articleSession, "save", true).assertOk();
  }

  private void seekTo(int seconds) {
    positionSeconds = seconds;
    session = user.sendHeartbeat(session, "resume", true, "readings", getReadings()).assertOk();
  }

  private void save() {
    session = user.sendHeartbeat(session, "save", true, "readings", getReadings()).assertOk();
  }

  private Map<String, Integer> getReadings() {
    return Map.of("position_ms", positionSeconds * 1000);
  }

  private List<String> listParts() {
    return learner
        .getTask(video)
        .getNode("parts/spans")
        .valueStream()
        .map(span -> span.get("from").longValue() + "-" + span.get("to").longValue())
        .toList();
  }
}
