drop table if exists daily_counts;

-- Several users are looked up at once, and H2 takes a list only for an index's first column.
create index if not exists accounts_by_user on accounts (iam_id);
