// The text area that holds the code: its line numbers, its indenting keys and its marked lines.

import { element } from "../dom.js";

const INDENT = "  ";
export let codeBox = /** @type {HTMLTextAreaElement} */ (element("code"));

/**
 * Each text gets a new text area, so that Undo cannot bring another path's code into it.
 * @param {string} source
 */
export function showCode(source) {
  const old = codeBox, hadFocus = old === document.activeElement;
  old.replaceWith((codeBox = /** @type {HTMLTextAreaElement} */ (old.cloneNode())));
  codeBox.value = source;
  if (hadFocus) codeBox.focus();
  codeBox.setSelectionRange(0, 0);
  codeBox.scrollTo(0, 0);
  markLines([]);
}

/**
 * Numbers the lines, and marks those that a mistake names.
 * @param {number[]} marked
 */
export function markLines(marked) {
  const count = codeBox.value.split("\n").length;
  element("line-numbers").textContent = Array.from({ length: count }, (_, at) => at + 1).join("\n");
  element("line-marks").replaceChildren(...marked.map(line => {
    const mark = document.createElement("div");
    mark.style.setProperty("--line-number", `${line}`);
    return mark;
  }));
  followScrolling();
}

function followScrolling() {
  element("code-box").style.setProperty("--scrolled", `${codeBox.scrollTop}px`);
}

/** @param {number} line */
export function goToLine(line) {
  const lines = codeBox.value.split("\n"), before = lines.slice(0, line - 1);
  const start = before.join("\n").length + Math.min(before.length, 1) + Math.max(lines[line - 1]?.search(/\S/), 0);
  codeBox.setSelectionRange(start, start);
  codeBox.focus();
  codeBox.scrollTo(0, line * parseFloat(getComputedStyle(codeBox).lineHeight) - codeBox.clientHeight / 2);
}

/**
 * Types over the selection. No newer call keeps the browser's Undo working.
 * @param {string} text
 */
function typeCode(text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** @param {number} at */
const startOfLine = at => codeBox.value.slice(0, at).lastIndexOf("\n") + 1;

/** @param {(line: string) => string} change what happens to each line that the selection touches */
function changeLines(change) {
  const { value, selectionStart, selectionEnd } = codeBox, start = startOfLine(selectionStart);
  const end = `${value}\n`.indexOf("\n", Math.max(selectionEnd - 1, selectionStart));
  const old = value.slice(start, end), text = old.split("\n").map(change).join("\n");
  if (text === old) return;
  codeBox.setSelectionRange(start, end);
  typeCode(text);
  const caret = Math.max(start, selectionStart + text.length - old.length);
  if (selectionStart === selectionEnd) codeBox.setSelectionRange(caret, caret);
  else codeBox.setSelectionRange(start, start + text.length);
}

/** @param {AbortSignal} signal */
export function listenToCodeBox(signal) {
  // Tab indents only after a click or a keystroke in the code, so that tabbing through the page passes it.
  let tabIndents = false;
  const around = element("code-box");
  around.addEventListener("pointerdown", () => (tabIndents = true), { signal });
  around.addEventListener("focusout", () => (tabIndents = false), { signal });
  around.addEventListener("scroll", followScrolling, { signal, capture: true });
  around.addEventListener("input", () => markLines([]), { signal });
  around.addEventListener("keydown", event => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.key === "Shift") return;
    if (event.key !== "Tab") tabIndents = event.key !== "Escape";
    const { value, selectionStart, selectionEnd } = codeBox;
    if (event.key === "Enter") {
      const line = value.slice(startOfLine(selectionStart), selectionStart);
      typeCode(`\n${line.match(/^\s*/)?.[0]}${line.trimEnd().endsWith("{") ? INDENT : ""}`);
    } else if (event.key !== "Tab" || !tabIndents) {
      return;
    } else if (event.shiftKey) {
      changeLines(line => line.replace(/^( {1,2}|\t)/, ""));
    } else if (selectionStart === selectionEnd) {
      typeCode(INDENT);
    } else {
      changeLines(line => line && INDENT + line);
    }
    event.preventDefault();
  }, { signal });
}
