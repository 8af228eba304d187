-- H2 cannot roll this statement back, so it can be run again after an interruption.

-- The readings of the first request with this event id, as a JSON object, or null if it had none.
alter table event_receipts add column if not exists readings varchar;
