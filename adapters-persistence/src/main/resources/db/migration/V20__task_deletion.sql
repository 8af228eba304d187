-- A deleted task keeps its row, so that its task_key is never stored for another task.
-- A later task with the same key is stored as key#2, and so on. Each statement can be repeated.
alter table tasks add column if not exists deleted_by_edit bigint;
alter table tasks add column if not exists paid_until timestamp with time zone;

alter table actions add column if not exists changes varchar; -- JSON; null unless a task edit changed fields
