package dev.baton.persistence.task;

import java.util.Collection;
import java.util.List;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

interface TaskJpaRepository extends Repository<TaskEntity, String> {
  @Query("select t from TaskEntity t where t.revision > :revision")
  List<TaskEntity> findChangedSince(long revision);

  @Query("select t from TaskEntity t where t.taskKey in :keys")
  List<TaskEntity> findByKeys(Collection<String> keys);
}
