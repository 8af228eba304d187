// Sends write requests, and queries the server for the outcome of one that gets no response.
import { Problem } from "./problem.js";

/**
 * @typedef {object} Change
 * @property {() => Promise<string>} send Sends the request, and returns the notice to display.
 * @property {() => Promise<string | null>} verify Returns that notice if the server's data shows
 *   that the request took effect, or else null.
 */

/** Starts the notice for a change that an earlier request made, instead of the latest submit. */
export const EARLIER_REQUEST_NOTICE = "The earlier request had taken effect, and was not repeated.";

/** Sends the changes of one form, and remembers each one whose outcome is unknown. */
export class ChangeSender {
  /** @type {Change[]} */
  #unconfirmedChanges = [];

  get hasUnconfirmedChanges() {
    return this.#unconfirmedChanges.length > 0;
  }

  /** Returns the notice of an unconfirmed change that has taken effect, or null if none has. */
  async verifyEarlierChanges() {
    for (const change of this.#unconfirmedChanges) {
      const notice = await change.verify().catch((error) => {
        const { code, message } = Problem.from(error);
        const detail = `The earlier request may or may not have taken effect. ${message}`;
        throw new Problem({ code, detail });
      });
      if (notice) return `${EARLIER_REQUEST_NOTICE} ${notice}`;
    }
    return null;
  }

  /**
   * Returns the notice of `change`. Throws a Problem if it was rejected or is not confirmed.
   * @param {Change} change
   */
  async sendChange(change) {
    try {
      return await change.send();
    } catch (error) {
      const problem = Problem.from(error);
      if (!problem.isOutcomeUnknown) throw problem;
      this.#unconfirmedChanges.push(change);
      const notice = await change.verify().catch(() => Promise.reject(problem));
      if (notice) return notice;
      // The request can still be in transit, so `change` stays unconfirmed.
      const detail = `The request failed (${problem.code}), and Baton does not show the change so far. It is safe to send again.`;
      throw new Problem({ code: problem.code, detail });
    }
  }
}
