-- H2 cannot roll these back, so each can be run again after an interruption.

-- Evidence counts only for the edition of its task that it was gathered for.
alter table tasks add column if not exists edition integer default 0 not null;
alter table standings add column if not exists edition integer default 0 not null;

-- A change of zone waits for a while after this.
alter table accounts add column if not exists last_paid_at timestamp(3) with time zone;

-- Nodes keep the tasks in memory. This row says when they last changed, and is the lock for edits.
create table if not exists catalogue (
  id       integer primary key,
  revision bigint not null
);
insert into catalogue select 1, 0 where not exists (select 1 from catalogue);
alter table tasks add column if not exists revision bigint default 0 not null;
create index if not exists tasks_by_revision on tasks (revision);
drop index if exists tasks_by_trigger;
alter table tasks drop column if exists version;
alter table tasks drop column if exists listens_to;
alter table tasks drop column if exists opens_at;
alter table tasks drop column if exists closes_at;

-- The webhook endpoints as last configured. The outbox knows each by its id.
create table if not exists endpoints (
  place integer primary key,
  id    varchar not null,
  name  varchar not null
);
