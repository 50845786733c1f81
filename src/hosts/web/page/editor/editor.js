// The screen on which a visitor writes their own paths: its tabs, its files and its button.

import * as program from "cuberace";
import { browser } from "../browser.js";
import { build, element } from "../dom.js";
import { contentsOf } from "../given-files.js";
import { navigate, setLastingFlags } from "../navigation.js";
import { drawPreview } from "../preview.js";
import { linkButton, noticing, onClose, showNotice, showScreen } from "../screens.js";
import { keepEntry, keptEntries } from "../storage.js";
import { codeBox, listenToCodeBox, markLines } from "./code-box.js";
import { DRAFT_KEY, SHOWN_DRAFT_KEY, addDraft, draftName, forgetDraft, keepDraft, keptDrafts } from "./drafts.js";
import { fillFlagFields } from "./flags.js";
import { checkAndTime, clearOutcome, editorRun, noteChanges } from "./outcome.js";
import { pathNameBox, showDraft, showSomeDraft, shownDraft, startingPoints } from "./tabs.js";

const DOUBLE_TAP_MS = 700;
let deletedAt = -Infinity;

/** @param {string} flags as in an address. They fill the fields, and run nothing. */
export async function showEditor(flags) {
  const signal = showScreen("editor");
  document.title = "Your own path · cuberace";
  setLastingFlags(flags);
  fillFlagFields(flags);
  onClose(signal, () => {
    if (!editorRun.signal.aborted) clearOutcome();
  });
  await showSomeDraft(keptEntries().get(SHOWN_DRAFT_KEY));
  if (signal.aborted) return;
  listenToCodeBox(signal);
  listenToEditor(signal);
  const canvas = /** @type {HTMLCanvasElement} */ (element("wanted"));
  element("editor-renderer").textContent = drawPreview(new URLSearchParams(flags).get("api") ?? "auto", canvas);
}

function renameDraft() {
  const name = draftName(pathNameBox.value), old = shownDraft;
  if (name !== old && keptDrafts().has(name)) {
    showNotice(`You have a path with the name ${name} already.`, 8);
    return showDraft(old);
  }
  forgetDraft(old);
  keepDraft(name, codeBox.value);
  showDraft(name);
}

async function deleteDraft() {
  if (performance.now() - deletedAt < DOUBLE_TAP_MS) return;
  deletedAt = performance.now();
  const [name, source] = [shownDraft, codeBox.value];
  forgetDraft(name);
  await showSomeDraft();
  const note = build("p", {}, `${name} is deleted. `, linkButton("Bring it back", () => {
    showDraft(addDraft(name, source));
    note.remove();
  }));
  element("deleted").append(note);
}

function saveDraft() {
  browser.save(shownDraft, codeBox.value);
  showNotice(`Look for ${shownDraft} in your downloads. If it is not there, this site or app blocks them. Then copy your code from the editor.`, 8);
}

/**
 * Each file becomes a path of its own. None is run.
 * @param {File[]} files
 */
export async function openScripts(files) {
  for (const { name, size } of files) program.checkSourceSize(name, size);
  const garbled = [];
  for (const file of files) {
    const source = program.readSource(await contentsOf(file));
    keepEntry(SHOWN_DRAFT_KEY, addDraft(file.name, source));
    if (source.includes("\ufffd")) garbled.push(file.name);
  }
  if (element("editor").hidden) navigate("edit");
  else await showSomeDraft(keptEntries().get(SHOWN_DRAFT_KEY));
  if (garbled.length > 0) showNotice(`${garbled.join(" and ")} is not saved as UTF-8, so some letters show as \ufffd. Type them again, or save it as UTF-8 and open it again.`, 20);
}

/** @param {AbortSignal} signal */
function listenToEditor(signal) {
  /** @type {(id: string, type: string, handler: (event: any) => unknown) => void} */
  const on = (id, type, handler) => element(id).addEventListener(type, noticing(handler), { signal });

  on("code-box", "input", () => {
    element("draft-not-kept").hidden = keepDraft(shownDraft, codeBox.value);
    noteChanges();
  });
  on("path-name", "change", renameDraft);
  on("save-path", "click", saveDraft);
  on("delete-path", "click", deleteDraft);
  on("new-path", "click", async () => {
    const { value } = /** @type {HTMLSelectElement} */ (element("starting-point"));
    showDraft(addDraft(value === "empty" ? "mine" : `my-${value}`, (await startingPoints())[value]));
    codeBox.focus();
  });
  on("check-and-time", "click", () => {
    const takesAll = /** @type {HTMLInputElement} */ (element("all-paths")).checked;
    const drafts = [...keptDrafts()].filter(([name]) => takesAll || name === shownDraft);
    markLines([]);
    return checkAndTime(drafts.map(([name, source]) => ({ name, source })));
  });
  addEventListener("keydown", event => {
    if (event.repeat && event.key === "Enter") return;
    const isCommand = event.ctrlKey || event.metaKey, isInField = event.target instanceof Element && event.target.matches("#run-paths input");
    if (event.key === "Enter" && (isCommand || isInField)) element("check-and-time").click();
    else if (event.key === "s" && isCommand) saveDraft();
    else return;
    event.preventDefault();
  }, { signal });
  // Another tab has changed a path, and this one must not write its older text over that.
  addEventListener("storage", ({ key }) => key?.startsWith(DRAFT_KEY) && showSomeDraft(shownDraft), { signal });
}
