// What the worker tells the editor.

export const PROGRESS_INTERVAL_MS = 1000;

/** @type {(message: WorkerMessage) => void} */
export const tellEditor = self.postMessage.bind(self);
export const now = performance.now.bind(performance);

let aliveAt = 0;

/**
 * Tells the editor, now and then, that nothing is stuck.
 * @param {number} time
 */
export function showLife(time) {
  if (time - aliveAt > PROGRESS_INTERVAL_MS) {
    aliveAt = time;
    tellEditor({ kind: "alive" });
  }
  return time;
}
