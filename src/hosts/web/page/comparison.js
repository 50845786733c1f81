// @ts-nocheck
// Runs the comparison or the price list, a step for each task, so that the page can answer in between.

import * as program from "cuberace";
import { browser } from "./browser.js";
import { element } from "./dom.js";
import { showNewRun } from "./own-run.js";
import { openedFiles } from "./program.js";
import { afterHidden, guarded, onClose, showScreen } from "./screens.js";
import { HiddenPixels, context, openWebGl } from "./webgl.js";

const PROGRESS_INTERVAL_MS = 250;

export function showComparison(address) {
  const signal = showScreen("running");
  element("running-title").textContent = address.screen() === "costs" ? "Measuring this machine's prices" : "Timing each way to draw";
  showProgress({ activity: "starting", done: 0 });
  const webgl = openWebGl(address.api());
  if (context.hidesPixels) throw new HiddenPixels();
  let comparison = new program.Comparison(browser, webgl, address, openedFiles);
  let shownAt = 0;

  // A message comes at once. A timer would wait 4 ms, and an animation frame for the display.
  const { port1, port2 } = new MessageChannel();
  let stepIsDue = false;
  function askForStep() {
    if (!stepIsDue) port2.postMessage(null);
    stepIsDue = true;
  }
  function finish() {
    const report = comparison.finish();
    comparison = null;
    showNewRun(report);
  }
  port1.onmessage = guarded(() => {
    stepIsDue = false;
    // A browser slows a hidden tab down.
    if (document.hidden) return;
    if (comparison.step()) return finish();
    if (performance.now() - shownAt > PROGRESS_INTERVAL_MS) {
      shownAt = performance.now();
      const progress = comparison.progress();
      showProgress(progress);
      progress.free();
    }
    askForStep();
  });

  afterHidden(signal, hiddenMs => {
    comparison.discardRound(hiddenMs);
    askForStep();
  });
  element("stop").addEventListener("click", guarded(finish), { signal });
  // A phone that goes to sleep hides the tab.
  const awake = navigator.wakeLock?.request("screen").catch(() => null);
  onClose(signal, () => {
    port1.onmessage = null;
    comparison?.free();
    awake?.then(lock => lock?.release());
  });
  askForStep();
}

function showProgress({ activity, done, left }) {
  element("progress").value = done;
  element("activity").textContent = activity;
  const time = left > 90 ? `${Math.round(left / 60)} min` : `${Math.ceil(left)} s`;
  element("time-left").textContent = done > 0 ? `about ${time} left` : "";
}
