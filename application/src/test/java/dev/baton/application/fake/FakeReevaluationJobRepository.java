package dev.baton.application.fake;

import dev.baton.application.model.ReevaluationJob;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.ReevaluationJobRepository;
import java.util.List;
import java.util.Optional;

record FakeReevaluationJobRepository(InMemoryDatabase database)
    implements ReevaluationJobRepository {

  @Override
  public void insert(ReevaluationJob job) {
    database.put(job, job.edit().number());
  }

  @Override
  public List<ReevaluationJob> findAllUnfinished() {
    return database
        .streamAll(ReevaluationJob.class)
        .filter(job -> job.finishedAt().isEmpty())
        .toList();
  }

  @Override
  public Optional<ReevaluationJob> tryLock(long editNumber) {
    database.requireWrite();
    return findAllUnfinished().stream()
        .filter(job -> job.edit().number() == editNumber)
        .findFirst();
  }

  @Override
  public void update(ReevaluationJob job) {
    insert(job);
  }

  @Override
  public Page<ReevaluationJob> findAll(Optional<String> tenantId, PageRequest request) {
    return FakeReportRepository.paginateReversed(
        database
            .streamAll(ReevaluationJob.class)
            .filter(job -> tenantId.isEmpty() || tenantId.equals(job.tenantId())),
        request);
  }
}
