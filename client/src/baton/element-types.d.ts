import type { BatonTasks } from "../baton-tasks.js";
import type { Options, State } from "./types.js";

/** A template, or one template for each `Intl.PluralRules` category. */
export type Message = string | ({ other: string } & Partial<Record<Intl.LDMLPluralRule, string>>);

/** One language's messages, by name. */
export type Messages = Record<string, Message>;

export type Progress = State["progress"];

/** The options of an element that only reads a user's tasks. */
export type ReadOptions = Pick<Options, "server" | "token" | "fetch">;

/** The fields of the user API's task that the elements read. Instants are epoch milliseconds. */
export interface Task {
  task_key: string;
  title: string;
  evaluator: string;
  period: "ONCE" | "DAILY" | "WEEKLY" | "MONTHLY" | "YEARLY";
  period_start: string;
  meta: Record<string, unknown>;
  of?: string | string[];
  today_status: "todo" | "done";
  progress: Progress;
  elapsed_seconds: number;
  points_hint: number;
  points: number | null;
  open: boolean;
  opens_at: number | null;
  closes_at: number | null;
  locked_by: string[];
  waived: boolean;
  imported: boolean;
  attempt: number;
  completion_count: number;
  max_completions_per_user?: number;
  completions_left?: number;
  valid_until: number | null;
  renews_at: number | null;
  unpaid_retake?: boolean;
  completion_revoked?: boolean;
  completion_expired?: boolean;
  counted_cases?: string[];
}

/** A link to a completion's page at `/verify`. */
export interface Certificate {
  url: string;
  /** False if the completion is wholly or partly waived or imported. */
  isEarned: boolean;
  /** Identifies the completions that the task had when this one was selected. */
  cacheKey: string;
}

export interface TaskIndex {
  /** The tasks to display, and the others that were loaded as their members or prerequisites. */
  tasksByKey: Map<string, Task>;
  /** The keys of the tasks that have not opened yet. */
  upcomingKeys: Set<string>;
}

/** What an element has loaded for one user. */
export interface UserTasks extends TaskIndex {
  /** The tasks to display, in order. */
  tasks: Task[];
  /** The claims besides `sub` and `domain_id` by which the server identifies a user. */
  identityClaims: string[];
  certificates?: Map<string, Certificate>;
  balance?: number;
}

/** The `state` and `reason` attributes of an element, which also select its message. */
export type DisplayState = [state: string, reason?: string];

/** The `detail` of `baton-change`. It is null when no user's tasks are loaded. */
export type TasksChange = { tasks: Task[]; balance: number } | null;

declare global {
  interface HTMLElementTagNameMap {
    "baton-tasks": BatonTasks;
  }
  interface GlobalEventHandlersEventMap {
    "baton-change": CustomEvent<TasksChange>;
  }
}
