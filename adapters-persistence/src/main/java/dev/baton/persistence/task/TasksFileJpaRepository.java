package dev.baton.persistence.task;

import org.springframework.data.repository.ListCrudRepository;

interface TasksFileJpaRepository extends ListCrudRepository<TasksFileEntity, String> {}
