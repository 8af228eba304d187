package dev.baton.bootstrap.wiring;

import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.service.task.RunReevaluationJobsUseCase;
import java.time.Duration;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Runs the re-evaluation jobs on one background thread of each node. */
@Configuration(proxyBeanMethods = false)
class ReevaluationConfiguration {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

  @Bean
  ThreadPoolTaskScheduler reevaluationScheduler(TransactionRunner shutdownOrderDependency) {
    return ExecutorConfiguration.createScheduler(1, "Re-evaluation after an edit");
  }

  @Bean
  ApplicationListener<ApplicationReadyEvent> reevaluationStarter(
      ThreadPoolTaskScheduler reevaluationScheduler,
      RunReevaluationJobsUseCase jobs,
      ThreadPoolTaskExecutor saves) {
    Runnable poll =
        () -> {
          BackgroundThrottle throttle =
              new BackgroundThrottle(saves.getThreadPoolExecutor()::getTaskCount);
          jobs.runJobs(() -> {
            throttle.pauseIfBusy();
            return !reevaluationScheduler.getScheduledExecutor().isShutdown();
          });
        };
    return _ -> {
      var _ = reevaluationScheduler.scheduleWithFixedDelay(poll, POLL_INTERVAL);
    };
  }
}
