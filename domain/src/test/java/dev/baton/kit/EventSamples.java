package dev.baton.kit;

import dev.baton.domain.evaluator.Evaluator;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.EventEvaluator;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Evidence;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sample events with distinct ids. */
record EventSamples(List<SampleEvent> events) implements Samples {
  @Override
  public List<Evidence> observeAll(Evaluator evaluator) {
    return IntStream.range(0, events.size())
        .mapToObj(index -> observeEvent(evaluator, events.get(index), index))
        .toList();
  }

  @Override
  public List<Evidence> observeVariants(Evaluator evaluator, Object settingValue) {
    List<SampleEvent> samples =
        events.stream().distinct().limit(ReadingVariants.MAX_SAMPLES).toList();
    List<Readings> allReadings = samples.stream().map(SampleEvent::readings).toList();
    List<Optional<String>> subjects =
        Stream.concat(
                samples.stream().map(SampleEvent::subject),
                Stream.of(Optional.of(settingValue.toString())))
            .toList();
    return samples.stream()
        .flatMap(sample ->
            Stream.concat(
                ReadingVariants.streamVariants(sample.readings(), allReadings, settingValue)
                    .map(readings ->
                        new SampleEvent(sample.subject(), readings, sample.occurredAt())),
                subjects.stream()
                    .map(subject ->
                        new SampleEvent(subject, sample.readings(), sample.occurredAt()))))
        .map(variant -> observeEvent(evaluator, variant, 0))
        .toList();
  }

  private static Evidence observeEvent(Evaluator evaluator, SampleEvent sample, int index) {
    EventEvaluator eventEvaluator = (EventEvaluator) evaluator;
    return eventEvaluator.observe(
        new Event(
            "event-" + index,
            eventEvaluator.eventName(),
            sample.subject(),
            sample.occurredAt().orElse(EvaluatorKit.START.plusSeconds(index)),
            sample.readings()));
  }
}
