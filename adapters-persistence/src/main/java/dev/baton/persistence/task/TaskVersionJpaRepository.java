package dev.baton.persistence.task;

import java.util.List;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

interface TaskVersionJpaRepository extends Repository<TaskVersionEntity, TaskVersionEntity.Key> {

  @Query(
      "select v from TaskVersionEntity v where holds(:keys, v.taskKey) order by v.supersededByEdit")
  List<TaskVersionEntity> findByTaskKeys(String[] keys);
}
