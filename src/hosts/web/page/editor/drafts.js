// The visitor's paths, in the browser's storage. Each has a key of its own, and is kept at every keystroke.

import { forgetEntry, keepEntry, keptEntries } from "../storage.js";

export const DRAFT_KEY = "cuberace.path.";
export const SHOWN_DRAFT_KEY = "cuberace.shown-path";

/** @returns {Map<string, string>} the source of each, by its name and in their order */
export function keptDrafts() {
  const drafts = [...keptEntries()].filter(([key]) => key.startsWith(DRAFT_KEY));
  drafts.sort(([a], [b]) => a.slice(0, -3).localeCompare(b.slice(0, -3), "en", { numeric: true }));
  return new Map(drafts.map(([key, source]) => [key.slice(DRAFT_KEY.length), source]));
}

/**
 * @param {string} name
 * @param {string} source
 * @returns {boolean} whether it outlasts the page
 */
export const keepDraft = (name, source) => keepEntry(DRAFT_KEY + name, source);

/** @param {string} name */
export const forgetDraft = name => forgetEntry(DRAFT_KEY + name);

/**
 * A name that ends in `.js`, and that every file system and the flag `mode` take.
 * @param {string} typed
 */
export function draftName(typed) {
  const words = typed.replace(/(\.m?js)?(\.txt)?\s*$/i, "").slice(0, 40).match(/[\p{L}\p{M}\p{N}_]+/gu);
  return `${words?.join("-") ?? "mine"}.js`;
}

/**
 * Keeps a new path, and never in another's place.
 * @param {string} wanted
 * @param {string} source
 * @returns {string} the name that it got, or that of a path which is the same already
 */
export function addDraft(wanted, source) {
  const drafts = keptDrafts();
  for (let number = 1; ; number++) {
    const name = draftName(wanted).replace(/\.js$/, number > 1 ? `-${number}.js` : ".js");
    if ((drafts.get(name) ?? source) !== source) continue;
    keepDraft(name, source);
    return name;
  }
}

/**
 * A warning if a run's paths have been changed since, or else nothing.
 * @param {string[]} sources as `RunReport.sources` gives them
 */
export function changesSince(sources) {
  const drafts = keptDrafts();
  const changed = sources.filter((name, at) => at % 2 === 0 && (drafts.get(name) ?? sources[at + 1]) !== sources[at + 1]);
  return changed.length > 0 ? `You have changed ${changed.join(" and ")} since this run. It has the old code. To hand in the new code, check and time it again.` : "";
}
