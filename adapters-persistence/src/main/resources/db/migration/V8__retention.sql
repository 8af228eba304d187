-- Detail from before the horizon may be gone, so signals from before it are refused.
alter table catalogue add column if not exists horizon timestamp(3) with time zone;

-- The same as occurred_at, if the backend stated that.
alter table event_receipts add column if not exists stated_at timestamp(3) with time zone;
create index if not exists event_receipts_by_time on event_receipts (stated_at);

create table if not exists pruned (
  task_key     varchar primary key,
  period_start date not null,
  standing_id  bigint not null
);
