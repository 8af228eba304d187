package dev.baton.bootstrap.wiring;

import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.service.webhook.DeliverWebhooksUseCase;
import dev.baton.application.service.webhook.RegisterWebhookEndpointsUseCase;
import dev.baton.application.webhook.WebhookEndpoints;
import dev.baton.bootstrap.config.BatonProperties;
import dev.baton.web.out.webhook.WebhookDispatcher;
import dev.baton.web.out.webhook.WebhookTarget;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Runs one dispatcher and thread per endpoint, so that a slow endpoint delays no other. */
@Configuration(proxyBeanMethods = false)
class WebhookConfiguration {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

  private final List<WebhookTarget> targets;

  WebhookConfiguration(BatonProperties properties) {
    this.targets =
        properties.webhooks().stream()
            .map(webhook ->
                new WebhookTarget(
                    URI.create(webhook.url()),
                    webhook.secret(),
                    Optional.ofNullable(webhook.domainId())))
            .toList();
  }

  @Bean
  WebhookEndpoints endpoints(RegisterWebhookEndpointsUseCase registerEndpoints) {
    return registerEndpoints.registerEndpoints(
        targets.stream().map(WebhookTarget::toEndpoint).toList());
  }

  @Bean
  ThreadPoolTaskScheduler webhooks(TransactionRunner shutdownOrderDependency) {
    return ExecutorConfiguration.createScheduler(
        Math.max(1, targets.size()), "Delivery of webhooks");
  }

  @Bean
  ApplicationListener<ApplicationReadyEvent> webhookDispatcherStarter(
      ThreadPoolTaskScheduler webhooks,
      WebhookEndpoints endpoints,
      DeliverWebhooksUseCase deliverWebhooks,
      Clock clock) {
    return event -> {
      for (WebhookTarget target : targets) {
        WebhookDispatcher dispatcher =
            new WebhookDispatcher(
                endpoints.findByName(target.getName()).orElseThrow(),
                target,
                deliverWebhooks,
                clock);
        var _ =
            webhooks.scheduleWithFixedDelay(
                () -> dispatchDueWebhooks(dispatcher, webhooks), POLL_INTERVAL);
      }
    };
  }

  private static void dispatchDueWebhooks(
      WebhookDispatcher dispatcher, ThreadPoolTaskScheduler scheduler) {
    try {
      dispatcher.deliverDue(scheduler.getScheduledExecutor()::isShutdown);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
