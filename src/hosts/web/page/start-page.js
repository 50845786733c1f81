// The parts of the start page that change: the lessons, the visitor's runs, and the files that are open.

import * as program from "cuberace";
import { element } from "./dom.js";
import { handIns } from "./hand-ins.js";
import { forgetRunsAndName, keptRuns } from "./kept-runs.js";
import { lastingFlags, setLastingFlags } from "./navigation.js";
import { runList } from "./own-run.js";
import { drawPreview } from "./preview.js";
import { openedFiles } from "./program.js";
import { showScreen } from "./screens.js";

/** @type {string[] | undefined} */
let builtInTitles;

/**
 * @param {string} title
 * @param {string} lesson as the flag takes it
 */
function lessonItem(title, lesson) {
  const item = document.createElement("li"), link = item.appendChild(document.createElement("a"));
  link.textContent = title;
  link.dataset.flags = new URLSearchParams({ lesson }).toString();
  return item;
}

export function fillStartPage() {
  builtInTitles ??= program.lessonTitles();
  element("lessons").replaceChildren(...builtInTitles.map((title, at) => lessonItem(title, `${at}`)));
  const own = openedFiles.lessons().map(({ title, path, waits }) => lessonItem(waits ? `${title} (waits for a model)` : title, path));
  element("own-lesson-list").replaceChildren(...own);
  element("own-lessons").hidden = own.length === 0;
  element("open-hand-ins").hidden = !handIns;
  listKeptRuns();
  setLastingFlags(lastingFlags);
}

function listKeptRuns() {
  const runs = runList(keptRuns());
  element("kept-run-list").replaceChildren(...runs);
  element("kept-runs").hidden = runs.length === 0;
  element("forget").removeAttribute("open");
  element("forget-runs").onclick = () => {
    forgetRunsAndName();
    listKeptRuns();
  };
}

/** @param {program.Address} address */
export function showStart(address) {
  showScreen("start");
  element("start").classList.remove("no-webgl");
  element("renderer").textContent = drawPreview(address.api(), /** @type {HTMLCanvasElement} */ (element("picture")));
  element("preview").hidden = false;
}
