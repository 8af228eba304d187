/** @import { Relay } from "../baton-relay.js" */
/** @import { PlaybackSource } from "./playback-source.js" */
/** @import { SampleBuffer } from "./sample-buffer.js" */
/** @import { TokenStore } from "./token-store.js" */
/** @import { State, Unsaved } from "./types.js" */
import {
  createRecordKey,
  findRecords,
  hashClaims,
  ownedKeys,
  restoreParts,
  writeRecord,
} from "./playback-records.js";

/** Keeps one tracker's unsent playback in storage, so that a later page can send it. */
export class PlaybackStore {
  /** Where the unsent playback is kept. @type {Unsaved} */
  unsaved = "";
  #relay;
  #source;
  /** The token store of the user that `#key` belongs to. @type {TokenStore | undefined} */
  #tokenStore;
  #key = "";
  #isWritten = false;
  /** @type {number | undefined} */
  #durationSeconds;

  /** @param {Relay} relay @param {PlaybackSource} source */
  constructor(relay, source) {
    this.#relay = relay;
    this.#source = source;
  }

  /**
   * Moves the playback that earlier pages stored for this case into the source, and returns its
   * parts.
   * @param {State} state The response to a session start.
   */
  adoptRecords(state) {
    this.#durationSeconds = state.duration_seconds;
    const parts = findRecords(this.#relay).flatMap(([key, record]) => {
      if (record.task !== state.task_key || record.caseId !== state.case_id) return [];
      writeRecord(key);
      return state.today_status === "done" ? [] : restoreParts(record, state);
    });
    this.#source.addClosedParts(parts);
    return parts;
  }

  /**
   * Writes the unsent playback, or removes the record if there is none.
   * @param {SampleBuffer | undefined} buffer
   */
  update(buffer) {
    const { auth, error, options, paused, state, tokenStore } = this.#relay;
    if (tokenStore !== this.#tokenStore) {
      // The previous user's record stays in storage until they return.
      ownedKeys.delete(this.#key);
      this.#tokenStore = tokenStore;
      this.#key = createRecordKey(`${tokenStore?.scope}`);
      this.#isWritten = false;
      ownedKeys.add(this.#key);
    }
    const hasUnsent = !error?.final && this.#source.hasUnsentPlayback;
    // Healthy playback needs no record, because leaving the page pauses the tracker first.
    const isRecordNeeded = hasUnsent && !!(paused || error || !state);
    if (isRecordNeeded && auth.userId) {
      const isStored = writeRecord(this.#key, {
        task: options.task,
        caseId: options.caseId,
        storedAt: Date.now(),
        isFromOutage: !!error,
        claimHashes: hashClaims(auth.jwt),
        identityClaims: auth.claims,
        durationSeconds: this.#durationSeconds,
        parts: this.#source.pendingParts,
        samples: buffer?.entries ?? [],
      });
      this.#isWritten = true;
      this.unsaved = isStored ? "stored" : "memory";
    } else {
      if (this.#isWritten) writeRecord(this.#key);
      this.#isWritten = false;
      this.unsaved = isRecordNeeded ? "memory" : "";
    }
  }
}
