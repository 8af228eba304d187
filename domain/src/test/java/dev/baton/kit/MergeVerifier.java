package dev.baton.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.domain.evaluator.Evaluator;
import dev.baton.domain.evidence.Evidence;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Verifies the merge invariants that make retries, copied tokens and races safe. */
final class MergeVerifier {
  /** Enough for the largest count target, and about 128 KB when stored. */
  private static final int MAX_SPANS = 12_000;

  private MergeVerifier() {}

  static void verify(Evaluator evaluator, Samples samples) {
    List<Evidence> observations = samples.observeAll(evaluator);
    Invariant.DETERMINISTIC_OBSERVE.require(samples.observeAll(evaluator).equals(observations));
    Invariant.INCOMPLETE_WHEN_EMPTY.require(!evaluator.progress(Evidence.NONE).reached());

    Random random = new Random(1);
    Supplier<Evidence> randomEvidence =
        () ->
            random
                .ints(random.nextInt(observations.size() + 1), 0, observations.size())
                .mapToObj(observations::get)
                .reduce(Evidence.NONE, evaluator::merge);
    for (int iteration = 0; iteration < 300; iteration++) {
      Evidence a = randomEvidence.get();
      Evidence b = randomEvidence.get();
      Evidence c = randomEvidence.get();
      Evidence merged = evaluator.merge(a, b);
      Invariant.COMMUTATIVE_MERGE.require(evaluator.merge(b, a).equals(merged));
      Invariant.IDEMPOTENT_MERGE.require(evaluator.merge(merged, b).equals(merged));
      Invariant.ASSOCIATIVE_MERGE.require(
          evaluator.merge(merged, c).equals(evaluator.merge(a, evaluator.merge(b, c))));
      Invariant.MONOTONIC_PROGRESS.require(
          evaluator.progress(merged).current() >= evaluator.progress(a).current());
    }

    Evidence allMerged = observations.stream().reduce(Evidence.NONE, evaluator::merge);
    Invariant.MERGE_KEEPS_TIME.require(
        allMerged
            .time()
            .equals(observations.stream().reduce(Evidence.NONE, Evidence::union).time()));
    Invariant.SAMPLES_COMPLETE_TASK.require(
        evaluator.progress(allMerged).reached(), evaluator.progress(allMerged));
    Invariant.BOUNDED_EVIDENCE.require(allMerged.spanCount() <= MAX_SPANS, MAX_SPANS);
    Invariant.ENCODABLE_TRACK_NAMES.require(
        allMerged.tracks().keySet().stream().allMatch(UTF_8.newEncoder()::canEncode));
  }
}
