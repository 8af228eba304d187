-- A quoted Idempotency-Key is the bare one, so a retry from before the upgrade must find its entry.
update ledger e
set idempotency_key = replace(replace(substring(idempotency_key, 2, length(idempotency_key) - 2), '\"', '"'), '\\', '\')
where idempotency_key like '"_%"' and not exists (
  select 1 from ledger bare where bare.account_id = e.account_id
  and bare.idempotency_key = replace(replace(substring(e.idempotency_key, 2, length(e.idempotency_key) - 2), '\"', '"'), '\\', '\'));
