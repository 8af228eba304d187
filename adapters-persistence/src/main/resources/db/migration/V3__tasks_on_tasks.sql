-- When the work was done, which picks the period of a course or bonus that it counts for. Where it
-- is null, completed_at stands for it.
alter table completions add column if not exists earned_at timestamp(3) with time zone;

create index if not exists standings_by_task on standings (task_key, period_start, id);
