package dev.baton.bootstrap.wiring;

import dev.baton.application.port.out.TaskRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.service.task.SyncTasksFileUseCase;
import dev.baton.bootstrap.config.BatonProperties;
import dev.baton.bootstrap.config.TasksFile;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * Loads the tasks file at startup, and applies it later if all nodes with a newer file have
 * stopped.
 */
@Configuration(proxyBeanMethods = false)
class TasksFileConfiguration {
  private static final Logger log = LoggerFactory.getLogger(TasksFileConfiguration.class);

  /**
   * Runs before the server port opens, so that no request sees a partially loaded catalog and an
   * unusable task is logged immediately.
   */
  @Bean
  SmartInitializingSingleton tasksFileLoader(
      SyncTasksFileUseCase sync,
      EvaluatorRegistry evaluators,
      TransactionRunner transactions,
      TaskRepository tasks,
      BatonProperties properties) {
    return () -> {
      UseCaseConfiguration.filterNonBlank(properties.tasksFile())
          .ifPresent(
              path -> logResult(path, TasksFile.fromLocation(path).loadInto(sync, evaluators)));
      transactions.read(tasks::getCatalog);
    };
  }

  @Bean
  ThreadPoolTaskScheduler tasksFileScheduler(TransactionRunner shutdownOrderDependency) {
    return ExecutorConfiguration.createScheduler(1, "The rollback of the tasks file");
  }

  @Bean
  ApplicationListener<ApplicationReadyEvent> tasksFileRollbackStarter(
      ThreadPoolTaskScheduler tasksFileScheduler, SyncTasksFileUseCase sync) {
    Runnable check =
        () -> {
          if (sync.checkForRollback()) {
            log.warn(
                "This node's tasks file is now in force, as no node with a newer one is running.");
          }
        };
    return _ -> {
      var _ = tasksFileScheduler.scheduleWithFixedDelay(check, SyncTasksFileUseCase.CHECK_INTERVAL);
    };
  }

  private static void logResult(String path, SyncTasksFileUseCase.LoadResult result) {
    if (!result.applied()) {
      log.warn(
          "The tasks file {} is older than the tasks file in force, and is not applied"
              + " while a node with a newer one is running.",
          path);
    }
    result
        .retainedTasks()
        .forEach(task ->
            log.warn(
                "The task '{}' in {} is not applied, because the domain '{}' has its own task with"
                    + " that key and another evaluator or period.",
                task.getKey(),
                path,
                task.findOwnerTenantId().orElseThrow()));
  }
}
