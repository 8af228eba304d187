package dev.baton.domain.evaluator;

import dev.baton.domain.Invalid;
import dev.baton.domain.evidence.Evidence;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An evaluator with no signal of its own. Its evidence is derived from the progress of its member
 * tasks within its period, and its time is the union of their time. Its type must list the setting
 * {@link #OF}.
 */
public non-sealed interface CompositeEvaluator extends Evaluator {
  /** The setting that names the members. */
  Setting<List<String>> OF = Setting.names("of", "The keys of the tasks that count");

  /**
   * The track whose total is the members' imported time, in milliseconds. Its numbers are not
   * instants.
   */
  String IMPORTED_TIME = "imported time";

  /** {@return the keys of the member tasks, which are the value of {@link #OF}} */
  List<String> members();

  /**
   * {@return the evidence for the completed members, other than the time} The default is none.
   *
   * @param completed the keys of the members that are completed within the composite's period
   */
  default Evidence observe(Set<String> completed) {
    return Evidence.NONE;
  }

  /**
   * {@return whether {@link #observe} of a set equals the union of its results for each key alone,
   * and no method of this evaluator throws} If so, Baton adds to the stored evidence, instead of
   * loading every period of every member on each call. The default is false.
   */
  default boolean isAdditive() {
    return false;
  }

  /**
   * {@return the time remaining until the target, if the target is a time} A member's heartbeat
   * saves when that time has elapsed.
   *
   * @param evidence the composite's current evidence
   */
  default Optional<Duration> timeLeft(Evidence evidence) {
    return Optional.empty();
  }

  /**
   * Validates the members when the task or one of its members is defined or edited.
   *
   * @param reachable the members that are enabled and whose windows overlap the composite's
   * @throws Invalid if the target cannot be met with {@code reachable}, which rejects the
   *     definition
   */
  void checkMembers(List<Member> reachable);

  /**
   * One member task.
   *
   * @param key the member's task key
   * @param mostTime the maximum time that it can be credited in one period of the composite
   * @param availableEveryPeriod false for a task that is completed once, if the composite repeats
   */
  record Member(String key, Duration mostTime, boolean availableEveryPeriod) {
    /**
     * Creates a member that is available in every period.
     *
     * @param key the member's task key
     * @param mostTime the maximum time that it can be credited in one period of the composite
     */
    public Member(String key, Duration mostTime) {
      this(key, mostTime, true);
    }
  }

  @Override
  default Trigger trigger() {
    return new Trigger(Trigger.Kind.MEMBERS, "");
  }
}
