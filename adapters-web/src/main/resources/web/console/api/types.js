// Response types of the admin API. Instants are epoch milliseconds.

/**
 * @template T
 * @typedef {{items: T[], next_cursor: string | null}} ListResponse
 */

/**
 * A task definition. Its evaluator's settings are additional top-level properties.
 * @typedef {{task_key: string, title: string, evaluator: string, period: string, points: number,
 *   zone?: string, opens_at?: number, closes_at?: number, cases?: string[], enabled: boolean,
 *   requires?: string[], exclusive?: string, position?: number, meta?: object,
 *   valid_for_days?: number, renew_before_days?: number, max_completions_total?: number,
 *   domains?: string[], owner_domain_id?: string, etag: string, managed_by: string,
 *   counts_from?: number, problem?: string, completion_problem?: string}
 *   & Record<string, unknown>} Task
 */

/**
 * @typedef {{field: string, before?: unknown, after?: unknown, abridged?: boolean}} FieldChange
 * @typedef {{result: "created" | "changed" | "unchanged", restarts_progress: boolean,
 *   restarted_user_count: number}} TaskPreview
 */

/**
 * @typedef {{name: string, help: string, type: string, min?: number, max?: number,
 *   default?: unknown, required: boolean, gives_meaning: boolean}} EvaluatorSetting
 * @typedef {{name: string, description: string, settings: EvaluatorSetting[]}} Evaluator
 */

/**
 * @typedef {{from: number, to: number}} Range
 * @typedef {Range & {task_key: string, period_start: string, case_id: string}} Span
 * @typedef {{asked_at: number, expires_at: number, answered_at: number | null,
 *   status: string}} PresenceCheck
 * @typedef {{length: number, spans: Range[]}} PartCoverage
 */

/**
 * A user's current attempt in one period of one task. `completion_count` and `valid_until` cover
 * the unrevoked completions of all attempts in that period.
 * @typedef {{period_start: string, attempt: number, elapsed_seconds: number,
 *   progress: {current: number, target: number, unit: string}, completed_at: number | null,
 *   earned_at: number | null, waived: boolean, imported: boolean, completion_count: number,
 *   valid_until: number | null}} AttemptProgress
 */

/**
 * @typedef {AttemptProgress & {task_key: string, title: string, evaluator: string,
 *   period: string, points_hint: number, today_status: string, resets_at: number | null,
 *   renews_at: number | null, closes_at: number | null, completions_left?: number,
 *   check_every_seconds?: number,
 *   parts?: PartCoverage, max_gap_ms?: number, max_rate?: number, need_seconds?: number,
 *   checks?: PresenceCheck[], of?: string | string[], locked_by: string[]}} TaskProgress
 */

/**
 * One period of a task. Unlike the lists, its `task` has `locked_by` and `completions_left`.
 * @typedef {{period_start: string, zone: string, task: TaskProgress,
 *   missing_members: string[]}} UserPeriod
 */

/**
 * @typedef {{reason: string, origin_task_key: string, reversed_points: number,
 *   shortfall: number}} Revocation
 * @typedef {{task_key: string, period_start: string, attempt: number, completed_at: number,
 *   earned_at: number, valid_until: number | null, points: number, waived: boolean,
 *   waived_count?: number, reason: string | null, imported: boolean, source?: string,
 *   imported_ms: number, imported_count: number, revoked_at: number | null,
 *   revocation?: Revocation, evaluator: string, settings: Record<string, unknown>}} Completion
 * @typedef {Completion & {title: string, time_ms: number, receipt: string | null}} SignedCompletion
 * @typedef {{revoked: Completion[], reversed_points: number, shortfall: number,
 *   revoked_already: boolean}} RevocationResult
 * @typedef {{entry: number, at: number, amount: number, reason: string, task_key: string | null,
 *   reverses: number | null, balance: number}} LedgerEntry
 */

/**
 * @typedef {{iam_id: string, domain_id: string}} User
 * @typedef {User & {zone: string | null, balance: number, lifetime: number}} UserProfile
 * @typedef {UserProfile & {progress: ListResponse<TaskProgress>, spans: ListResponse<Span>,
 *   completions: ListResponse<SignedCompletion>,
 *   ledger: ListResponse<LedgerEntry>}} UserRecord
 * @typedef {User & AttemptProgress} ProgressRow
 */

/**
 * @typedef {{name: string, domain_id: string | null}} WebhookEndpoint
 * @typedef {{date: string, completions: number}} DailyCompletionCount
 * @typedef {{id: string, endpoint: string, stranded: boolean, type: string, created_at: number,
 *   data: Record<string, unknown>, attempts: number, last_error: string | null,
 *   next_attempt_at: number | null}} WebhookDelivery
 */

/**
 * @typedef {{zone: string, horizon: number | null}} Calendar
 * @typedef {{name: string, scope: string, domain_id: string | null}} ApiKeyInfo
 * @typedef {{at: number, key: string, action: string, domain_id: string | null,
 *   iam_id: string | null, task_key: string | null, entry: number | null, points: number | null,
 *   reason: string | null, changes?: FieldChange[]}} AuditEntry
 */

/**
 * The background job that applies one edit to every user. Empty `task_keys` means all tasks.
 * @typedef {{id: number, task_keys: string[], domain_id: string | null,
 *   status: "running" | "done", percent: number, user_count: number, completion_count: number,
 *   failure_count: number, created_at: number, finished_at: number | null}} Reevaluation
 */

export {};
