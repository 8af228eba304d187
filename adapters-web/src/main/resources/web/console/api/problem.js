/** An error with a user-facing message. If `field` is set, it is shown next to that form field. */
export class Problem extends Error {
  /**
   * @param {{code: string, detail: string, field?: string, status?: number, dependants?: string[],
   *   isOutcomeUnknown?: boolean, cause?: Problem}} problem
   */
  constructor({ code, detail, field, status, dependants = [], isOutcomeUnknown = false, cause }) {
    super(detail, { cause });
    this.code = code;
    this.field = field;
    /** For `task_in_use`, the keys of the tasks that the edit would make impossible to complete. */
    this.dependants = dependants;
    /** Whether Baton rejected the request (`status` below 500), so that it had no effect. */
    this.isRejected = status !== undefined && status < 500;
    /** Whether a write request failed in such a way that it may have taken effect. */
    this.isOutcomeUnknown = isOutcomeUnknown;
  }

  /** @param {unknown} error */
  static from(error) {
    if (error instanceof Problem) return error;
    reportError(error);
    return new Problem({ code: "console_fault", detail: `The console failed: ${error}` });
  }
}

/**
 * Returns a `catch` handler that maps a Problem with `code` to null and rethrows other errors.
 * @param {string} code
 */
export function recoverWithNull(code) {
  return (/** @type {unknown} */ error) => {
    if (error instanceof Problem && error.code === code) return null;
    throw error;
  };
}
