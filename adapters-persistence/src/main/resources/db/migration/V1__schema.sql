-- One script for H2 and PostgreSQL. Lengths of text are the domain's to check.
-- Every row about a user hangs off their account, so erasing that one row erases them all.

create sequence row_ids start with 1 increment by 10000;

create table shared_secret (
  id     integer primary key,
  secret varchar not null
);

create table tasks (
  task_key   varchar primary key,
  version    bigint not null,
  definition varchar not null, -- JSON, with the fields of the tasks file
  zones      varchar not null, -- the first zone, then each change as zone@epoch_ms
  owned_by   varchar not null,
  -- Copied from the definition, to be searched by.
  listens_to varchar not null,
  enabled    boolean not null,
  opens_at   timestamp(3) with time zone not null,
  closes_at  timestamp(3) with time zone not null
);
create index tasks_by_trigger on tasks (listens_to);

create table accounts (
  id        bigint primary key,
  domain_id varchar not null,
  iam_id    varchar not null,
  zones     varchar not null,
  balance   bigint not null check (balance >= 0),
  lifetime  bigint not null,
  entries   bigint not null,
  constraint one_account_per_user unique (domain_id, iam_id)
);

create table standings (
  id           bigint primary key,
  account_id   bigint not null,
  task_key     varchar not null,
  period_start date not null,
  begun_at     timestamp(3) with time zone not null,
  evidence     bytea not null,
  constraint one_standing_per_slot unique (account_id, period_start, task_key)
);
create index standings_by_user on standings (account_id, begun_at desc, id desc);

create table completions (
  id            bigint primary key,
  account_id    bigint not null,
  task_key      varchar not null,
  period_start  date not null,
  completed_at  timestamp(3) with time zone not null,
  points        bigint not null,
  evaluator     varchar not null,
  settings      varchar not null, -- JSON
  waiver_reason varchar,
  -- The backstop behind the lock on the account.
  constraint one_completion_per_slot unique (account_id, period_start, task_key)
);
create index completions_by_user on completions (account_id, completed_at desc, id desc);
create index completions_by_time on completions (completed_at, id);

create table stays (
  id           bigint primary key,
  account_id   bigint not null,
  task_key     varchar not null,
  period_start date not null,
  case_id      varchar not null,
  starts_at    timestamp(3) with time zone not null,
  ends_at      timestamp(3) with time zone not null
);
create index stays_by_user on stays (account_id, starts_at desc, id desc);
create index stays_by_time on stays (starts_at, id);

create table ledger (
  id              bigint primary key,
  account_id      bigint not null,
  entry_number    bigint not null,
  entered_at      timestamp(3) with time zone not null,
  amount          bigint not null,
  reason          varchar not null,
  task_key        varchar,
  idempotency_key varchar,
  balance         bigint not null,
  lifetime        bigint not null,
  constraint one_entry_per_key unique (account_id, idempotency_key)
);
create unique index ledger_by_user on ledger (account_id, entry_number desc);
create index ledger_by_time on ledger (entered_at, id);

create table event_receipts (
  id          bigint primary key,
  account_id  bigint not null,
  event_id    varchar not null,
  occurred_at timestamp(3) with time zone not null,
  constraint one_receipt_per_event unique (account_id, event_id)
);

create table outbox (
  id          bigint primary key,
  account_id  bigint not null,
  webhook_id  varchar not null unique,
  endpoint    varchar not null,
  notice_type varchar not null,
  notice_data varchar not null, -- JSON
  created_at  timestamp(3) with time zone not null,
  due_at      timestamp(3) with time zone, -- null once given up
  failures    integer not null,
  last_error  varchar
);
create index outbox_by_user on outbox (account_id);
create index outbox_by_due on outbox (endpoint, due_at);
create index outbox_by_age on outbox (endpoint, created_at);

-- A day's count is spread over shards, so that users who finish together rarely wait for each other.
create table daily_counts (
  id          bigint primary key,
  task_key    varchar not null,
  counted_on  date not null,
  shard       integer not null,
  completions bigint not null,
  constraint one_count_per_shard unique (task_key, counted_on, shard)
);
create unique index daily_counts_by_shard on daily_counts (counted_on, shard, task_key);

alter table standings add foreign key (account_id) references accounts on delete cascade;
alter table completions add foreign key (account_id) references accounts on delete cascade;
alter table stays add foreign key (account_id) references accounts on delete cascade;
alter table ledger add foreign key (account_id) references accounts on delete cascade;
alter table event_receipts add foreign key (account_id) references accounts on delete cascade;
alter table outbox add foreign key (account_id) references accounts on delete cascade;
