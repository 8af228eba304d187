package dev.baton.application.port.out;

import dev.baton.application.model.ReevaluationJob;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import java.util.List;
import java.util.Optional;

/**
 * Stores the jobs that apply edits to accounts. {@link TaskRepository#getCatalog} lists as pending
 * the edit of the oldest unfinished job and of every later job.
 */
public interface ReevaluationJobRepository {

  /** Inserts a job. Call it in the transaction of the edit. */
  void insert(ReevaluationJob job);

  /** Returns the unfinished jobs, oldest first. */
  List<ReevaluationJob> findAllUnfinished();

  /**
   * Locks the job until the transaction ends. Returns empty if it is finished or another node has
   * locked it.
   */
  Optional<ReevaluationJob> tryLock(long editNumber);

  /** Stores a job that this transaction has locked. */
  void update(ReevaluationJob job);

  /** Returns the jobs of one tenant or of all, newest first. */
  Page<ReevaluationJob> findAll(Optional<String> tenantId, PageRequest request);
}
