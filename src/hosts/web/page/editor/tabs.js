// Which of the visitor's paths the editor shows, and the tabs of the others.

import { build, element, isFramed } from "../dom.js";
import { unpack } from "../program.js";
import { keepEntry, notStored } from "../storage.js";
import { codeBox, showCode } from "./code-box.js";
import { DRAFT_KEY, SHOWN_DRAFT_KEY, addDraft, keptDrafts } from "./drafts.js";

export const pathNameBox = /** @type {HTMLInputElement} */ (element("path-name"));

/** The name of the path whose code is on show. */
export let shownDraft = "";

/** @returns {Promise<Record<string, string>>} the source of each starting point */
export const startingPoints = () => unpack("starts-data").json();

/** @param {string} [wanted] */
export async function showSomeDraft(wanted = "") {
  const drafts = keptDrafts();
  showDraft(drafts.has(wanted) ? wanted : [...drafts.keys()][0] ?? addDraft("mine", (await startingPoints()).vbo));
}

/** @param {string} name */
export function showDraft(name) {
  const source = keptDrafts().get(name);
  if (source === undefined) return;
  // The same text again would only lose the caret and Undo.
  if (codeBox.value !== source || name !== shownDraft) showCode(source);
  shownDraft = pathNameBox.value = name;
  keepEntry(SHOWN_DRAFT_KEY, name);
  element("draft-not-kept").hidden = !notStored.has(DRAFT_KEY + name);
  element("draft-in-frame").hidden = !isFramed || !element("draft-not-kept").hidden;
  listDrafts();
}

function listDrafts() {
  const names = [...keptDrafts().keys()], hadFocus = element("paths").contains(document.activeElement);
  const tabs = names.map(name => build("button", { ariaPressed: `${name === shownDraft}`, onclick: () => showDraft(name) }, name));
  element("paths").replaceChildren(...tabs);
  if (hadFocus) tabs[names.indexOf(shownDraft)].focus();
  element("all-paths-label").hidden = names.length < 2;
}
