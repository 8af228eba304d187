import { type Options, type State, track } from "baton-client";
import { useEffect, useState } from "react";

/**
 * Tracks while the component is mounted, and returns the signed-in user's latest state. A change of
 * `options` keeps the session, because a `track()` in the same tick as `stop()` reuses the tracker.
 */
export function useTracker(options: Options): State | undefined {
  const [state, setState] = useState<State>();
  useEffect(() => {
    const tracker = track(options);
    const updateState = () => setState(tracker.state);
    tracker.addEventListener("progress", updateState);
    tracker.addEventListener("reset", updateState);
    tracker.addEventListener("stale", updateState);
    updateState();
    return () => {
      tracker.removeEventListener("progress", updateState);
      tracker.removeEventListener("reset", updateState);
      tracker.removeEventListener("stale", updateState);
      tracker.stop();
    };
  }, [options]);
  return state;
}
