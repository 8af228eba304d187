package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.assertInvalid;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.service.webhook.DeliverWebhooksUseCase;
import dev.baton.application.service.webhook.ManageWebhookDeliveriesUseCase;
import dev.baton.application.webhook.WebhookDelivery;
import dev.baton.application.webhook.WebhookEndpoint;
import dev.baton.application.webhook.WebhookEndpoints;
import dev.baton.application.webhook.WebhookEvent;
import dev.baton.domain.TestClock;
import dev.baton.domain.account.Completion;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.points.Balance;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhookDeliveryUseCasesTest extends UseCaseFixture {
  private final List<WebhookDelivery> received = new ArrayList<>();
  private Optional<WebhookDelivery.Failure> nextFailure = Optional.empty();

  @Test
  void deliversCompletionAndPointsOnceToEachEndpoint() {
    defineTask(CHECK_IN_TASK + "title=Hello");
    Completion completion = waiveTask("hello", "Why", Optional.of(clock.instant()));
    assertThat(Stream.of("first", "first", "second").map(this::deliverDue))
        .containsExactly(2, 0, 2);
    assertThat(received).extracting(WebhookDelivery::id).doesNotHaveDuplicates();
    assertThat(received.subList(0, 2))
        .extracting(WebhookDelivery::webhookEvent)
        .containsExactly(
            new WebhookEvent.TaskCompleted(
                USER,
                completion.at(),
                completion.earnedAt(),
                completion.taskPeriod(),
                1,
                2,
                Optional.of("Why"),
                completion.summary(),
                Optional.empty()),
            new WebhookEvent.PointsChanged(
                USER,
                completion.at(),
                2,
                "Hello",
                Optional.of(completion.taskPeriod().task().key()),
                Optional.empty(),
                new Balance(2, 2, 1)));
    clock.advance(Duration.ofDays(1));
    assertThat(deliverDue("first")).isZero();
  }

  @Test
  void attemptsDeliveryElevenTimesOverThreeDaysThenRequiresManualRetry() {
    adjustPoints(1, "Why", "key");
    nextFailure =
        Optional.of(
            new WebhookDelivery.Failure(
                "HTTP 500", WebhookDelivery.Failure.Kind.OTHER, Duration.ZERO));
    List<Long> retryDelays = new ArrayList<>();
    while (deliverDue("first") == 1 && getFirstFailedDelivery(endpoints).dueAt().isPresent()) {
      assertThat(deliverDue("first")).isZero();
      Instant due = getFirstFailedDelivery(endpoints).dueAt().orElseThrow();
      retryDelays.add(Duration.between(clock.instant(), due).toMillis());
      clock.set(due);
    }
    Duration age = Duration.between(TestClock.START, clock.instant());
    assertThat(age).isBetween(Duration.ofHours(60), Duration.ofHours(91));
    assertThat(metricsRecorder.recorded).endsWith(age);
    assertThat(retryDelays.get(0)).isBetween(4000L, 6000L).isNotEqualTo(5000L);
    assertThat(received)
        .hasSize(11)
        .extracting(WebhookDelivery::id)
        .containsOnly(getFirstFailedDelivery(endpoints).id());

    nextFailure = Optional.empty();
    assertThat(retryFirstFailedDelivery(endpoints, null).dueAt()).hasValue(clock.instant());
    assertThat(deliverDue("first")).isEqualTo(1);
    assertThat(
            createManageUseCase(endpoints)
                .listFailedDeliveries(ADMIN_KEY, Optional.empty(), SINGLE_PAGE)
                .items())
        .isEmpty();
  }

  @Test
  void keepsRetryingDailyWhileEndpointIsGone() {
    adjustPoints(1, "Why", "key");
    nextFailure =
        Optional.of(
            new WebhookDelivery.Failure(
                "HTTP 410", WebhookDelivery.Failure.Kind.ENDPOINT_GONE, Duration.ZERO));
    for (int attempt = 0; attempt < 20; attempt++) {
      clock.advance(Duration.ofDays(2));
      assertThat(deliverDue("first")).isEqualTo(1);
    }
    WebhookDelivery failed = getFirstFailedDelivery(endpoints);
    assertThat(failed.lastError()).hasValue("HTTP 410");
    assertThat(Duration.between(clock.instant(), failed.dueAt().orElseThrow()).toHours())
        .isBetween(19L, 28L);
  }

  @Test
  void redirectsOrDismissesDeliveriesOfRemovedEndpoint() {
    adjustPoints(1, "Why", "a");
    adjustPoints(1, "Why", "b");
    WebhookEndpoints remaining =
        registerEndpoints.registerEndpoints(createGlobalEndpoints("second"));
    assertThrown(
        BusinessRuleException.DeliveryNotFoundException.class,
        () -> retryFirstFailedDelivery(remaining, null));
    assertThat(assertInvalid(() -> retryFirstFailedDelivery(remaining, "first")).field())
        .isEqualTo("endpoint");
    retryFirstFailedDelivery(remaining, "second");
    createManageUseCase(remaining)
        .dismissDelivery(ADMIN_KEY, getFirstFailedDelivery(remaining).id());
    assertThat(
            createManageUseCase(remaining)
                .listFailedDeliveries(ADMIN_KEY, Optional.empty(), SINGLE_PAGE)
                .items())
        .isEmpty();
    assertThat(deliverDue("second")).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"second, 2", "first, 1"})
  void failedAttemptDoesNotUndoConcurrentManualRetry(String endpointName, int expectedDueCount) {
    adjustPoints(1, "Why", "a");
    WebhookDelivery attempted =
        deliverWebhooks.claimDueDeliveries(endpoints.all().get(0), 1).get(0);
    createManageUseCase(endpoints)
        .retryDelivery(
            new ManageWebhookDeliveriesUseCase.RetryCommand(
                ADMIN_KEY, attempted.id(), Optional.of(endpointName)));
    deliverWebhooks.recordAttempts(
        List.of(
            new DeliverWebhooksUseCase.Attempt(
                attempted,
                Optional.of(
                    new WebhookDelivery.Failure(
                        "HTTP 500", WebhookDelivery.Failure.Kind.OTHER, Duration.ZERO)))));
    assertThat(deliverDue(endpointName)).isEqualTo(expectedDueCount);
  }

  /**
   * Each list of names in {@code configurations} is one startup, after an initial startup with
   * "first second".
   */
  @ParameterizedTest
  @CsvSource({
    "fixed second, first second",
    "second first, second first",
    "second, second",
    "second third, second third",
    "fixed second third, first second third",
    "fixed second; again second, first second",
    "fixed second; ; fixed second, first second",
    "fixed second; fixed second first, first second first+",
    "first; first third, first third"
  })
  void onlyNewAddressAtIndexOfRemovedEndpointInheritsItsId(
      String configurations, String expectedIds) {
    WebhookEndpoints last = endpoints;
    for (String names : configurations.split("; ?", -1)) {
      last =
          registerEndpoints.registerEndpoints(
              names.isEmpty() ? List.of() : createGlobalEndpoints(names.split(" ", -1)));
    }
    assertThat(last.all())
        .extracting(WebhookEndpoint::id)
        .containsExactly(expectedIds.split(" ", -1));
  }

  private int deliverDue(String endpoint) {
    List<WebhookDelivery> due =
        deliverWebhooks.claimDueDeliveries(endpoints.findByName(endpoint).orElseThrow(), 32);
    received.addAll(due);
    deliverWebhooks.recordAttempts(
        due.stream()
            .map(delivery -> new DeliverWebhooksUseCase.Attempt(delivery, nextFailure))
            .toList());
    return due.size();
  }

  private WebhookDelivery retryFirstFailedDelivery(
      WebhookEndpoints configured, String endpointName) {
    return createManageUseCase(configured)
        .retryDelivery(
            new ManageWebhookDeliveriesUseCase.RetryCommand(
                ADMIN_KEY,
                getFirstFailedDelivery(configured).id(),
                Optional.ofNullable(endpointName)));
  }

  private WebhookDelivery getFirstFailedDelivery(WebhookEndpoints configured) {
    return createManageUseCase(configured)
        .listFailedDeliveries(ADMIN_KEY, Optional.empty(), SINGLE_PAGE)
        .items()
        .get(0);
  }

  private ManageWebhookDeliveriesUseCase createManageUseCase(WebhookEndpoints configured) {
    return new ManageWebhookDeliveriesUseCase(database, storage.outbox(), configured, clock);
  }
}
