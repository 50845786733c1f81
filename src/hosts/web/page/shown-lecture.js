// The lecture that is on show, for the elements that lie over its canvas.

import { isFramed } from "./dom.js";
import { context } from "./webgl.js";
/** @import * as program from "cuberace" */

/** @type {program.Lecture | null} */
export let lecture = null;

/** @param {program.Lecture | null} shown */
export function setLecture(shown) {
  lecture = shown;
}

/** In a frame, the keyboard is the course site's until the visitor goes into the frame. */
export const hasKeyboard = () => !isFramed || document.hasFocus();

export function focusLecture() {
  if (hasKeyboard()) context.canvas.focus({ preventScroll: true });
}
