package dev.baton.bootstrap.wiring;

import dev.baton.application.model.ReceiptSettings;
import dev.baton.application.port.out.SessionTokenCodec;
import dev.baton.application.service.key.ManageSharedKeysUseCase;
import dev.baton.application.service.points.AdjustPointsUseCase;
import dev.baton.application.service.progress.GetUserProgressUseCase;
import dev.baton.application.service.progress.ImportCompletionsUseCase;
import dev.baton.application.service.progress.RecordCheckInUseCase;
import dev.baton.application.service.progress.RecordEventUseCase;
import dev.baton.application.service.progress.RevokeCompletionUseCase;
import dev.baton.application.service.progress.WaiveTaskUseCase;
import dev.baton.application.service.receipt.GetReceiptStatusUseCase;
import dev.baton.application.service.report.GetCalendarUseCase;
import dev.baton.application.service.report.GetHoursUseCase;
import dev.baton.application.service.report.GetReportsUseCase;
import dev.baton.application.service.retention.PruneHistoryUseCase;
import dev.baton.application.service.session.ProcessHeartbeatUseCase;
import dev.baton.application.service.session.SaveSessionUseCase;
import dev.baton.application.service.session.StartSessionUseCase;
import dev.baton.application.service.task.ApplyTasksUseCase;
import dev.baton.application.service.task.DefineTaskUseCase;
import dev.baton.application.service.task.DeleteTaskUseCase;
import dev.baton.application.service.task.GetTaskDefinitionsUseCase;
import dev.baton.application.service.task.ListReevaluationJobsUseCase;
import dev.baton.application.service.task.RunReevaluationJobsUseCase;
import dev.baton.application.service.task.SyncTasksFileUseCase;
import dev.baton.application.service.user.EraseUserDataUseCase;
import dev.baton.application.service.user.GetUserRecordUseCase;
import dev.baton.application.service.user.ListUsersUseCase;
import dev.baton.application.service.webhook.DeliverWebhooksUseCase;
import dev.baton.application.service.webhook.ManageWebhookDeliveriesUseCase;
import dev.baton.application.service.webhook.RegisterWebhookEndpointsUseCase;
import dev.baton.application.support.AccountEventPublisher;
import dev.baton.application.support.AccountLookupService;
import dev.baton.application.support.AccountUpdateService;
import dev.baton.application.support.BulkEditService;
import dev.baton.application.support.CatalogEditor;
import dev.baton.application.support.EvaluatorErrorHandler;
import dev.baton.application.support.ReceiptIssuer;
import dev.baton.bootstrap.config.BatonProperties;
import dev.baton.bootstrap.config.PluginLoader;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.task.CatalogLimits;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/**
 * Registers the use cases as beans. The application module has no annotations, so they are imported
 * here and Spring injects their ports by constructor.
 */
@Configuration(proxyBeanMethods = false)
@Import({
  AccountEventPublisher.class,
  AccountUpdateService.class,
  BulkEditService.class,
  EvaluatorErrorHandler.class,
  CatalogEditor.class,
  AccountLookupService.class,
  ReceiptIssuer.class,
  AdjustPointsUseCase.class,
  GetTaskDefinitionsUseCase.class,
  ApplyTasksUseCase.class,
  DefineTaskUseCase.class,
  DeleteTaskUseCase.class,
  DeliverWebhooksUseCase.class,
  EraseUserDataUseCase.class,
  GetUserRecordUseCase.class,
  ListReevaluationJobsUseCase.class,
  ListUsersUseCase.class,
  PruneHistoryUseCase.class,
  GetCalendarUseCase.class,
  GetHoursUseCase.class,
  GetReportsUseCase.class,
  GetReceiptStatusUseCase.class,
  ImportCompletionsUseCase.class,
  RevokeCompletionUseCase.class,
  RecordCheckInUseCase.class,
  RegisterWebhookEndpointsUseCase.class,
  RecordEventUseCase.class,
  ManageWebhookDeliveriesUseCase.class,
  RunReevaluationJobsUseCase.class,
  SaveSessionUseCase.class,
  ManageSharedKeysUseCase.class,
  StartSessionUseCase.class,
  SyncTasksFileUseCase.class,
  GetUserProgressUseCase.class,
  WaiveTaskUseCase.class
})
class UseCaseConfiguration {
  @Bean
  ProcessHeartbeatUseCase processHeartbeatUseCase(
      SessionTokenCodec tokenCodec, Clock clock, BatonProperties properties) {
    return new ProcessHeartbeatUseCase(tokenCodec, clock, properties.saveEvery());
  }

  @Bean
  CatalogLimits catalogLimits(BatonProperties properties) {
    return properties.limits().toCatalogLimits();
  }

  @Bean
  ReceiptSettings receiptSettings(BatonProperties properties) {
    return new ReceiptSettings(
        Optional.ofNullable(properties.publicUrl()), properties.identity().claims().name() != null);
  }

  @Bean
  EvaluatorRegistry evaluators(BatonProperties properties) {
    return PluginLoader.loadEvaluators(filterNonBlank(properties.pluginsDir()).map(Path::of));
  }

  /** Ticks in whole milliseconds, which is the precision of tokens and storage. */
  @Bean
  Clock clock() {
    return Clock.tickMillis(ZoneOffset.UTC);
  }

  @Bean
  RandomGenerator random() {
    return new SecureRandom();
  }

  @Bean
  ZoneId defaultZone(BatonProperties properties) {
    return properties.zone();
  }

  static Optional<String> filterNonBlank(@Nullable String setting) {
    return Optional.ofNullable(setting).filter(text -> !text.isBlank());
  }
}
