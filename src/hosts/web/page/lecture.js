// @ts-nocheck
// Gives the lecture its frames and its events, and a new context when one is lost.

import * as program from "cuberace";
import { browser } from "./browser.js";
import { element, isFramed } from "./dom.js";
import { openedFiles } from "./program.js";
import { describeLecture } from "./screen-reader.js";
import { afterHidden, guarded, onClose, showNotice, showScreen } from "./screens.js";
import { focusLecture, hasKeyboard, lecture, setLecture } from "./shown-lecture.js";
import { fieldInput, listenToTextField, showTextField } from "./text-field.js";
import { NoWebGl, context, openWebGl } from "./webgl.js";

const POINTER_EVENTS = ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave", "wheel"];
/** A browser that has just reset the GPU may need a moment before it gives a new context. */
const RECOVERY = { tries: 10, pauseMs: 500 };

/** Whether a key is for the lecture, and not for the browser or for an element beside the canvas. */
function isLectureKey({ key, target, ctrlKey, altKey, metaKey, shiftKey }) {
  // Windows reports AltGr as Ctrl and Alt together.
  if (ctrlKey !== altKey || metaKey) return false;
  // A clicker sends it to start the show.
  if (key === "F5") return Boolean(lecture?.showsLesson());
  if (key === "Tab" && (isFramed || shiftKey)) return false;
  const pressesButton = target instanceof HTMLButtonElement && ["Enter", " "].includes(key);
  return !/^F\d+$/.test(key) && target !== fieldInput && !pressesButton;
}

export function showLecture(address) {
  const api = address.api(), signal = showScreen("lecture");
  setLecture(new program.Lecture(browser, openWebGl(api), address, openedFiles));
  if (context.hidesPixels) showNotice("A privacy setting hides this page's pictures from it, so Compare, Race and Curve cannot time anything. The start page says what to do.");
  let request;

  function draw() {
    const { canvas } = context, scale = devicePixelRatio;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(side => Math.round(side * scale));
    if (!lecture || context.gl.isContextLost() || !width || !height) return;
    const isResized = canvas.width !== width || canvas.height !== height;
    if (isResized) Object.assign(canvas, { width, height });
    try {
      // While the canvas is left alone, the browser has nothing to put on the screen.
      if (!isResized && lecture.measure()) return;
      canvas.style.cursor = lecture.frame(width, height, scale);
      showTextField(lecture.textField());
    } catch (error) {
      if (typeof error !== "string" || !context.gl.isContextLost()) throw error;
    }
  }

  async function recover() {
    const lost = lecture.suspend();
    setLecture(null);
    for (let tries = 1; !signal.aborted; tries++) {
      try {
        const webgl = openWebGl(api);
        setLecture(lost.resume(browser, webgl));
        return focusLecture();
      } catch (error) {
        if (!(error instanceof NoWebGl) || tries === RECOVERY.tries) throw error;
      }
      await new Promise(resolve => setTimeout(resolve, RECOVERY.pauseMs));
    }
  }

  // The display paces the pictures, not the figures: those are timed off screen, between frames.
  const frame = guarded(async () => {
    if (context.gl.isContextLost()) await recover();
    if (signal.aborted) return;
    request = requestAnimationFrame(frame);
    draw();
  });

  const take = guarded(event => {
    if (event.type === "keydown" ? !isLectureKey(event) : event.type !== "keyup" && event.target === fieldInput) return;
    // The course site scrolls on past a frame that the visitor has not gone into.
    if (event.type === "wheel" && !hasKeyboard()) return;
    // So that a drag can end outside the window.
    if (event.type === "pointerdown" && event.isTrusted) event.target.setPointerCapture(event.pointerId);
    if (event.type === "wheel" || event.type === "keydown") event.preventDefault();
    lecture?.take(event);
    // Safari allows copying, full screen and the file chooser only while it handles a click or a key.
    if (event.type === "pointerup" || (event.type === "keydown" && !event.repeat)) draw();
    // The same holds for opening a phone's keyboard, and a field opens one frame after it is pressed.
    if (event.type === "pointerup" && lecture?.hasFocusedWidget()) draw();
  });
  // Not on the canvas itself, which is replaced after a loss.
  for (const type of POINTER_EVENTS) element("lecture").addEventListener(type, take, { signal, passive: false });
  for (const type of ["keydown", "keyup"]) addEventListener(type, take, { signal });
  listenToTextField(signal);
  afterHidden(signal, hiddenMs => lecture?.discardRound(hiddenMs));
  onClose(signal, () => {
    cancelAnimationFrame(request);
    lecture?.free();
    setLecture(null);
    describeLecture("", []);
  });
  element("lecture").classList.toggle("framed", isFramed);
  focusLecture();
  request = requestAnimationFrame(frame);
}
