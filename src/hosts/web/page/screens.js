// @ts-nocheck
// Which screen is on show, and what is said when something goes wrong.

import { element } from "./dom.js";
import { HiddenPixels, NoWebGl } from "./webgl.js";

let currentScreen = new AbortController();
/** After a crash the program cannot be used, so links load the page again. */
export let crashed = false;

/** Closes the present screen and shows another. The signal tells when that one closes. */
export function showScreen(name) {
  currentScreen.abort();
  currentScreen = new AbortController();
  document.documentElement.dataset.screen = name;
  for (const screen of document.querySelectorAll(".screen")) screen.hidden = screen.id !== name;
  document.title = "cuberace";
  element("problem").hidden = true;
  scrollTo(0, 0);
  element(name).dispatchEvent(new Event("show"));
  return currentScreen.signal;
}

export function onClose(signal, close) {
  signal.addEventListener("abort", () => crashed || close());
}

let noticeTimer;

/** It stays until it is closed, or for `seconds`. */
export function showNotice(text, seconds) {
  clearTimeout(noticeTimer);
  if (seconds) noticeTimer = setTimeout(showNotice, 1000 * seconds);
  element("notice-text").textContent = text ?? "";
  element("notice").hidden = !text;
}

/** Shows the start page under an error. The program throws its own messages as strings. */
export function showProblem(error) {
  const noWebGl = error instanceof NoWebGl;
  let [title, text] = ["This cannot run", error];
  if (noWebGl) {
    [title, text] = ["WebGL is not available", error.message || "cuberace draws with WebGL, and this browser does not offer it now. Try these:"];
  } else if (error instanceof HiddenPixels) {
    [title, text] = ["A privacy setting hides the pictures", "cuberace checks each picture before it times it, and this browser gives it false pixels. Try one of these:"];
  } else if (typeof error !== "string") {
    crashed = true;
    console.error(error);
    [title, text] = ["cuberace has stopped", `${error}\n\nIt may have run out of memory. Load the page again, and try a smaller scene.`];
  }
  showScreen("start");
  element("problem-title").textContent = title;
  element("problem-text").textContent = text;
  element("problem").hidden = false;
  element("webgl-advice").hidden = !noWebGl;
  element("privacy-advice").hidden = !(error instanceof HiddenPixels);
  element("start").classList.toggle("no-webgl", noWebGl);
}

/** Wraps a handler, so that its errors are shown on the page. */
export function guarded(handler, show = showProblem) {
  return async (...parameters) => {
    try {
      await handler(...parameters);
    } catch (error) {
      show(error);
    }
  };
}

/** The same for work whose failure leaves the present screen as it is. */
export function noticing(handler) {
  return guarded(handler, error => (typeof error === "string" ? showNotice(error) : showProblem(error)));
}

/** Calls `shown` with the milliseconds that the tab was hidden, each time that it comes back. */
export function afterHidden(signal, shown) {
  let since = performance.now();
  const changed = () => (document.hidden ? (since = performance.now()) : shown(performance.now() - since));
  document.addEventListener("visibilitychange", guarded(changed), { signal });
}

/**
 * @param {string} text
 * @param {() => unknown} action
 */
export function linkButton(text, action) {
  return Object.assign(document.createElement("button"), { className: "link", textContent: text, onclick: noticing(action) });
}
