// Where the visitor is. Each place is an entry of the browser's history, so Back and a reload return to it.

import * as program from "cuberace";
import { isFramed } from "./dom.js";
import { crashed, showNotice } from "./screens.js";
/** @import { OwnRun } from "./kept-runs.js" */

/**
 * @typedef {object} Place
 * @property {string} flags the program's flags, as in an address
 * @property {boolean} [isLecture]
 * @property {OwnRun} [ownRun] the run whose report is on show. It is here whole, since not every run is kept.
 * @property {HandInsPlace} [handIns] the report of the results files is on show, or that of one run in them
 */

/**
 * @typedef {object} HandInsPlace
 * @property {number} openedAt tells the files that are open from those that were closed before
 * @property {number} [run] the one that is on show by itself
 * @property {string} [student] whose it is
 */

/** @type {Place} */
export let place = { flags: "" };
/** The flags of a good address that hold for the whole visit. */
export let lastingFlags = "";

/** Shows the present place. @type {() => void} */
export let showPlace;

/** Safari allows 100 changes of the history in 30 seconds, and the other browsers allow more. */
const FOLLOW_PAUSE_MS = 400;
/** @type {{ flags?: string, pause?: number }} What the lecture shows, if the history does not have it yet. */
const following = {};

/** The theme and the size of the text are the visitor's choice for every place. @type {string | undefined} */
let appearance;
const isAppearance = (/** @type {string} */ name) => ["theme", "text-size"].includes(name);

/**
 * @param {string} query
 * @param {(name: string) => boolean} isWanted
 */
export function flagsWhere(query, isWanted) {
  // Each part stays as it was written, so that a link does not change its spelling.
  return query.replace(/^\?/, "").split("&").filter(part => [...new URLSearchParams(part).keys()].some(isWanted)).join("&");
}

/** @param {string[]} parts */
export const joinFlags = (...parts) => parts.filter(Boolean).join("&");

/**
 * A course site's own names stay in the address, since it may need them to serve the page again.
 * @param {string} flags
 */
function addressFor(flags) {
  return `?${joinFlags(flags, flagsWhere(location.search, name => !program.isFlag(name)))}`;
}

/** @param {string} flags */
export function setLastingFlags(flags) {
  lastingFlags = flagsWhere(flags, name => ["api", "max-memory"].includes(name));
  for (const link of document.querySelectorAll("a[data-flags]")) {
    link.setAttribute("href", addressFor(joinFlags(link.getAttribute("data-flags") ?? "", lastingFlags)));
  }
}

/**
 * Writes a place into the browser's history, without showing it.
 * @param {Place} next
 * @param {"pushState" | "replaceState"} how
 */
export function notePlace(next, how) {
  place = next;
  for (const address of [addressFor(next.flags), undefined]) {
    try {
      return history[how](next, "", address);
    } catch {
      // A course site's frame may forbid another address, or any change. All else still works.
    }
  }
}

/** @param {string} flags what the lecture now shows */
export function followLecture(flags) {
  following.flags = flags;
  appearance = flagsWhere(flags, isAppearance);
  if (following.pause === undefined) noteFollowed();
}

/** Each screen of a lesson gets an entry, but not in a frame, where Back is the course site's. */
function noteFollowed() {
  const { flags } = following;
  clearTimeout(following.pause);
  following.flags = following.pause = undefined;
  if (flags === undefined) return;
  const lessonPlace = (/** @type {string} */ query) => flagsWhere(query, name => ["lesson", "next"].includes(name));
  const isNewEntry = !isFramed && lessonPlace(flags) !== lessonPlace(place.flags);
  const lasting = flagsWhere(lastingFlags, name => !new URLSearchParams(flags).has(name));
  notePlace({ flags: joinFlags(flags, lasting), isLecture: true }, isNewEntry ? "pushState" : "replaceState");
  following.pause = setTimeout(noteFollowed, FOLLOW_PAUSE_MS);
}

/**
 * @param {Place} next
 * @param {"pushState" | "replaceState"} [how]
 */
export function go(next, how = "pushState") {
  noteFollowed();
  if (how === "pushState") showNotice(null);
  notePlace(next, how);
  showPlace();
}

/** @param {string} flags */
export const navigate = flags => go({ flags: joinFlags(flags, lastingFlags) });

export function showHistoryEntry() {
  following.flags = undefined;
  place = history.state ?? { flags: location.search };
  if ((place.isLecture || new URLSearchParams(place.flags).has("lesson")) && appearance !== undefined) {
    const others = flagsWhere(place.flags, name => program.isFlag(name) && !isAppearance(name));
    notePlace({ ...place, flags: joinFlags(others, appearance) }, "replaceState");
  }
  showNotice(null);
  showPlace();
}

/** @param {() => void} show shows the present place */
export function listenForLinks(show) {
  showPlace = show;
  addEventListener("popstate", () => (crashed ? location.reload() : showHistoryEntry()));
  addEventListener("click", event => {
    const link = event.target instanceof Element && event.target.closest("a[data-flags], a[href^='#']");
    if (!link || crashed || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const flags = link.getAttribute("data-flags");
    if (flags !== null) navigate(flags);
    // A link within a report would add an entry that is no place.
    else document.getElementById(link.getAttribute("href")?.slice(1) ?? "")?.scrollIntoView();
  });
}
