package dev.baton.persistence.account;

import java.util.Optional;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

interface ProcessedEventJpaRepository extends Repository<ProcessedEventEntity, Long> {
  @Query("select r from ProcessedEventEntity r where r.accountId = :account and r.eventId = :id")
  Optional<ProcessedEventEntity> findEvent(long account, String id);
}
