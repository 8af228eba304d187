alter table standings add column if not exists checks varchar; -- JSON

-- What a receipt states. Where it is null, it is worked out from the time and the ledger.
alter table completions add column if not exists tally varchar; -- JSON

create table if not exists keyring (
  name     varchar primary key,
  material varchar not null
);
