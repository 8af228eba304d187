import type { BatonProgress } from "../baton-progress.js";

/** The options that `track()` and `Relay` share. */
export interface CommonOptions {
  /** The task's key. */
  task: string;
  /** Your id for what is being read or played. */
  caseId: string;
  /** The user's current JWT, or null when nobody is signed in. */
  token: () => string | null | undefined | Promise<string | null | undefined>;
  /** Numbers for your own evaluator. They are sent with every session start and heartbeat. */
  readings?: () => Record<string, number>;
}

export interface Options extends CommonOptions {
  /** Baton's URL. By default, the URL that this script was loaded from. */
  server?: string;
  /** The idle timeout. By default, one minute for a page and `Infinity` for a player. */
  idleMs?: number;
  /** Count in a hidden tab too. */
  whileHidden?: boolean;
  /** Sends the requests. Replace it for logging or tracing. */
  fetch?: (url: string, init: RequestInit & { headers: Headers }) => Promise<Response>;
}

export interface RelayOptions extends CommonOptions {
  /** Baton's URL. */
  server: string;
  fetch: (
    url: string,
    init: { method: string; headers: Record<string, string>; body?: string },
  ) => Promise<{
    status: number;
    headers: { get(name: string): string | null | undefined };
    json(): Promise<unknown>;
  }>;
  /** Persists tokens with unsaved time, for crash recovery. Each method may be async. */
  storage?: {
    getAllKeys(): readonly string[] | Promise<readonly string[]>;
    getItem(key: string): string | null | Promise<string | null>;
    setItem(key: string, value: string): unknown;
    removeItem(key: string): unknown;
  };
}

/** The server's latest response, with the task's settings. */
export interface State {
  task_key: string;
  case_id: string;
  progress: { current: number; target: number; unit: string };
  today_status: "todo" | "done";
  completed_at: number | null;
  points?: number;
  outcome?: "credited" | "gap_exceeded" | "resumed" | "check_missed" | "completed" | "already_done";
  hint?: string;
  check?: Check;
  /** A presence check is due, and is issued by the next heartbeat that is not `away`. */
  check_due?: boolean;
  /** Other tasks that this heartbeat completed, such as a course or a total. */
  also_completed?: { task_key: string; points: number }[];
  /** Time that other tasks of an exclusive group had saved first, if it is 2 s or more. */
  lost?: { task_key: string; ms: number }[];
  /** The claims besides `sub` and `domain_id` that identify a user. */
  identity_claims?: string[];
  /** When the task last became available or the attempt started, on the server's clock. */
  unlocked_at?: number;
  session_id: string;
  server_time: number;
  accumulated_ms: number;
  credited_ms?: number;
  next_beat_in_ms: number;
  max_gap_ms: number;
  need_seconds?: number;
  need_count?: number;
  duration_seconds?: number;
  need_percent?: number;
  max_rate?: number;
}

/** A presence check. `expires_at` is on the server's clock, like `server_time`. */
export interface Check {
  id: string;
  expires_at: number;
}

export interface Problem {
  /** The server's code, or `unreachable`, or `invalid_token`. */
  code: string;
  detail: string;
  /** Whether tracking has ended. If not, the request is retried. */
  final: boolean;
}

/** An error response, or a request that had no response. */
export interface Failure {
  code: string;
  detail: string;
  /** The HTTP status, if there was a response. */
  status?: number;
  /** The `Retry-After` header, or 0. */
  retryAfterMs?: number;
}

/** What a relay retains of a request in order to handle its response. */
export interface SentRequest {
  /** The heartbeat's body. For a session start, `session_id` is "". */
  body: { session_id: string; save: boolean; away: boolean; answer?: string };
  /** The callback from `HeartbeatSource.createReport`. */
  onResponse(response: Partial<State>, isSaved: boolean): void;
  /** The demand for synchronization that was current when the request began. */
  sync: { remaining: number };
}

/** A range of positions in a recording, in milliseconds. */
export interface Part {
  from: number;
  to: number;
}

/** A played part. Its playback began at `startedAt`, in epoch milliseconds on the device's clock. */
export interface PlayedPart extends Part {
  startedAt: number;
  /** The milliseconds of the recording that were played per millisecond. */
  rate: number;
}

/**
 * Where progress that the server has not saved is kept: `stored` survives the page, and `memory`
 * does not. It is "" if everything is saved.
 */
export type Unsaved = "" | "stored" | "memory";

/** The `detail` of each event. */
export interface EventDetails {
  progress: State;
  pause: string;
  resume: string;
  done: State & { points: number };
  error: Problem;
  reset: null;
  check: Check | null;
  stale: boolean;
  recovered: State;
  warning: { code: string; detail: string; task_key: string };
  parts: Part[];
}

export type Listener = (
  ...event: { [T in keyof EventDetails]: [T, EventDetails[T]] }[keyof EventDetails]
) => void;

export interface TrackerEvents extends EventTarget {
  addEventListener<T extends keyof EventDetails>(
    type: T,
    listener: (event: CustomEvent<EventDetails[T]>) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...args: Parameters<EventTarget["addEventListener"]>): void;
  removeEventListener<T extends keyof EventDetails>(
    type: T,
    listener: (event: CustomEvent<EventDetails[T]>) => void,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(...args: Parameters<EventTarget["removeEventListener"]>): void;
}

/** The subset of `HTMLMediaElement` that `trackMedia()` uses. Times are in seconds. */
export interface Player extends Pick<EventTarget, "addEventListener" | "removeEventListener"> {
  readonly currentTime: number;
  readonly duration: number;
  readonly paused: boolean;
  readonly playbackRate?: number;
  readonly seeking?: boolean;
  readonly ended?: boolean;
  readonly readyState?: number;
  /** Identifies the recording. If it is missing, `src` is used. */
  readonly currentSrc?: string;
  readonly src?: string | null;
  /** Called when a presence check is missed, or becomes due in a hidden tab. */
  pause?(): unknown;
}

/**
 * Supplies the content of a relay's requests: time on a page, or the parts of a recording. A run is
 * a sequence of heartbeats in which each claims the time since the previous one. `resume` starts a
 * run.
 */
export interface HeartbeatSource {
  /** Whether the next heartbeat would claim the time since the previous one. */
  readonly isInRun: boolean;
  /** Whether there is data that has not been reported yet. */
  readonly hasData: boolean;
  /** Called when counting starts or stops. */
  setCounting(isCounting: boolean): void;
  /** Returns the next request's content. `onResponse` is called if its response's token is used. */
  createReport(): {
    resume: boolean;
    readings?: Record<string, number>;
    onResponse(response: Partial<State>, isSaved: boolean): void;
  };
  /** Returns the delay before the next heartbeat. */
  getDelayMs(state: State): number;
  /** Ends the current run. Unreported data is kept for the next one. */
  endRun(): void;
  /** Ends the current run, and discards unreported data. */
  clear(): void;
}

type ElementEvents = {
  [T in Exclude<keyof EventDetails, "parts"> as `baton-${T}`]: CustomEvent<EventDetails[T]>;
};

declare global {
  interface HTMLElementTagNameMap {
    "baton-progress": BatonProgress;
  }
  interface GlobalEventHandlersEventMap extends ElementEvents {}
}
