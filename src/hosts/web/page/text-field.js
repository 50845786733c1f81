// Lays a real input over the lecture's text field while it is edited; src/hosts/web/text_field.rs is the other side.

import { element } from "./dom.js";
import { focusLecture, lecture } from "./shown-lecture.js";
/** @import * as program from "cuberace" */

export const fieldInput = /** @type {HTMLInputElement} */ (element("text-field"));
/** @type {bigint | undefined} The field that the input stands for. */
let editedField;

/** @param {program.TextField | undefined} field */
export function showTextField(field) {
  const isNew = field?.id !== editedField;
  editedField = field?.id;
  if (!field) {
    if (document.activeElement === fieldInput) focusLecture();
    fieldInput.hidden = true;
    return;
  }
  for (const side of /** @type {const} */ (["left", "top", "width", "height"])) fieldInput.style[side] = `${field[side]}px`;
  if (isNew) {
    Object.assign(fieldInput, { hidden: false, value: field.text, ariaLabel: field.name });
    fieldInput.focus();
    fieldInput.select();
  }
  field.free();
}

/** @param {AbortSignal} signal of the lecture's screen */
export function listenToTextField(signal) {
  fieldInput.addEventListener("input", () => lecture?.setFieldText(fieldInput.value), { signal });
  fieldInput.addEventListener("keydown", ({ key, isComposing }) => {
    if (!isComposing && ["Enter", "Escape"].includes(key)) lecture?.closeField(key === "Enter");
  }, { signal });
  fieldInput.addEventListener("blur", () => {
    // It is still the active element when the visitor only goes to another window, to copy something.
    if (editedField !== undefined && document.activeElement !== fieldInput) lecture?.closeField(true);
  }, { signal });
  // The page takes any other pasted text for results.
  fieldInput.addEventListener("paste", event => event.stopPropagation(), { signal });
  // The tap that opened the field would go on as a click, and take the focus or the selection from it.
  element("lecture").addEventListener("touchend", event => {
    if (editedField !== undefined && event.target !== fieldInput && event.cancelable) event.preventDefault();
  }, { signal });
  signal.addEventListener("abort", () => showTextField(undefined));
}
