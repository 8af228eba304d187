/**
 * Returns a function that calls `callback` at most once per `intervalMs`. The first call is
 * immediate, and the calls during an interval are coalesced into one at its end.
 * @param {() => void} callback @param {number} intervalMs
 */
export function throttle(callback, intervalMs) {
  let timer = 0;
  let isPending = false;
  const flush = () => {
    timer = isPending ? setTimeout(flush, intervalMs) : 0;
    isPending = false;
    if (timer) callback();
  };
  return () => {
    isPending = true;
    if (!timer) flush();
  };
}
