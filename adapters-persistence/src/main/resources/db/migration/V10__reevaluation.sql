-- H2 cannot roll these statements back, so each can be run again after an interruption.

-- Edits are numbered. The tasks that exist at the upgrade count as created by edit 1.
alter table tasks add column if not exists created_by_edit bigint default 1 not null;
alter table accounts add column if not exists applied_edit bigint default 0 not null;

-- Earlier definitions, which still govern the periods that ended under them.
create table if not exists task_versions (
  task_key           varchar not null,
  superseded_by_edit bigint not null,
  superseded_at      timestamp(3) with time zone not null,
  definition         varchar not null, -- JSON
  zones              varchar not null,
  domains            varchar not null, -- JSON
  enabled            boolean not null,
  edition            integer not null,
  primary key (task_key, superseded_by_edit)
);

create table if not exists reevaluation_jobs (
  edit_number      bigint primary key,
  edited_at        timestamp(3) with time zone not null,
  task_keys        varchar not null, -- JSON; empty for all tasks
  domain_id        varchar,
  scan_task_key    varchar, -- null until the job has started
  scan_cursor      varchar,
  scanned_count    bigint default 0 not null,
  total_count      bigint default 0 not null,
  user_count       bigint default 0 not null,
  completion_count bigint default 0 not null,
  failure_count    bigint default 0 not null,
  finished_at      timestamp(3) with time zone
);
create index if not exists reevaluation_jobs_by_finish on reevaluation_jobs (finished_at);

create table if not exists tasks_files (
  digest          varchar primary key,
  sequence_number bigint not null,
  heartbeat_count bigint not null,
  in_force        boolean not null
);

-- The dated events, check-ins and completions behind a standing's evidence.
alter table standings add column if not exists observations bytea;

-- A repeated event stands for the first one. Both are null for events stored before this migration.
alter table event_receipts add column if not exists event_name varchar;
alter table event_receipts add column if not exists subject varchar;

-- When the edit was made that brought the completion about, if one did.
alter table completions add column if not exists edited_at timestamp(3) with time zone;
update completions set earned_at = completed_at where earned_at is null;
alter table completions alter column earned_at set not null;
create index if not exists completions_by_earning on completions (earned_at, id);

-- A reversal belongs to the task of its award.
update ledger reversal
set task_key = (select award.task_key from ledger award
                where award.account_id = reversal.account_id and award.entry_number = reversal.reverses)
where reverses is not null;

update actions entry
set task_key = (select reversal.task_key from accounts account join ledger reversal on reversal.account_id = account.id
                where account.domain_id = entry.domain_id and account.iam_id = entry.iam_id
                  and reversal.entry_number = entry.entry_number)
where kind = 'POINTS_REVERSED';
