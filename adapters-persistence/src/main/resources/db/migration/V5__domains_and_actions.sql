alter table tasks add column if not exists domains varchar default '[]' not null; -- JSON
alter table endpoints add column if not exists domain_id varchar;
alter table ledger add column if not exists reverses bigint; -- an entry_number

-- It outlives its user, so it hangs off no account.
create table if not exists actions (
  id           bigint primary key,
  acted_at     timestamp(3) with time zone not null,
  key_name     varchar not null,
  kind         varchar not null,
  domain_id    varchar,
  iam_id       varchar,
  task_key     varchar,
  entry_number bigint,
  points       bigint,
  reason       varchar
);
create index if not exists actions_by_time on actions (acted_at desc, id desc);
create index if not exists actions_by_domain on actions (domain_id, acted_at desc, id desc);
create index if not exists actions_by_user on actions (iam_id, acted_at desc, id desc);

-- Takes the place of daily_counts. V6, which is in Java, fills it.
create table if not exists domain_counts (
  task_key    varchar not null,
  counted_on  date not null,
  domain_id   varchar not null,
  shard       integer not null,
  completions bigint not null,
  primary key (task_key, counted_on, domain_id, shard)
);
