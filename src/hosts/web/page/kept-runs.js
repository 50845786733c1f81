// The visitor's recent runs and name, in the browser's storage. Each run has a key of its own, so
// that two tabs cannot write over each other's runs.

import { forgetEntry, keepEntry, keptEntries, notStored } from "./storage.js";

/**
 * @typedef {object} OwnRun
 * @property {number} endedAt in milliseconds since 1970; it tells the runs apart
 * @property {string} flags what Run again repeats
 * @property {string} name
 * @property {boolean} isPartial
 * @property {string} results the JSON to hand in, on one line
 */

const MOST_KEPT_RUNS = 20;
const FEWEST_KEPT_RUNS = 3;
const RUN_KEY = "cuberace.run.";
const NAME_KEY = "cuberace.name";
const FORGOTTEN_KEY = "cuberace.forgotten-until";

/** @returns {OwnRun[]} the newest first */
export function keptRuns() {
  const runs = [...keptEntries()].flatMap(([key, value]) => (key.startsWith(RUN_KEY) ? [JSON.parse(value)] : []));
  return runs.sort((a, b) => b.endedAt - a.endedAt);
}

/**
 * Keeps a run, or its new name, and lets the oldest runs go.
 * @param {OwnRun} run
 * @returns {boolean} whether it outlasts the page
 */
export function keepRun(run) {
  const [key, value] = [RUN_KEY + run.endedAt, JSON.stringify(run)];
  const others = keptRuns().map(other => RUN_KEY + other.endedAt).filter(other => other !== key);
  others.splice(MOST_KEPT_RUNS - 1).forEach(forgetEntry);
  // If the storage is full, the new run matters more than the oldest.
  for (const oldest of others.slice(FEWEST_KEPT_RUNS - 1).reverse()) {
    if (keepEntry(key, value)) return true;
    if (!notStored.has(oldest)) forgetEntry(oldest);
  }
  return keepEntry(key, value);
}

export const keptName = () => keptEntries().get(NAME_KEY) ?? "";

/** @param {string} name */
export const keepName = name => keepEntry(NAME_KEY, name);

export function forgetRunsAndName() {
  for (const run of keptRuns()) forgetEntry(RUN_KEY + run.endedAt);
  forgetEntry(NAME_KEY);
  keepEntry(FORGOTTEN_KEY, `${Date.now()}`);
}

/**
 * The browser's history still has such a run, and Back must not bring it to the next person.
 * @param {OwnRun} run
 */
export const isForgotten = run => run.endedAt <= Number(keptEntries().get(FORGOTTEN_KEY) ?? 0);
