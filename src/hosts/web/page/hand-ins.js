// The results files that were opened: a class, two runs of one computer, or a single run.

import * as program from "cuberace";
import { browser } from "./browser.js";
import { element } from "./dom.js";
import { go, lastingFlags, navigate, place } from "./navigation.js";
import { fillReport, showReading } from "./reading.js";
import { linkButton, noticing, onClose, showNotice } from "./screens.js";
/** @import { HandInsPlace, Place } from "./navigation.js" */

const MARKS_FILE = "cuberace-marks.csv";
const baseMenu = /** @type {HTMLSelectElement} */ (element("base"));

/**
 * Files that come later join these, until the visitor closes them.
 * @type {program.HandIns | undefined}
 */
export let handIns;
let handInsOpenedAt = 0;
/**
 * The run that the visitor is coming back from.
 * @type {number | undefined}
 */
let visitedRun;

export const showsHandIns = () => Boolean(handIns) && place.handIns?.openedAt === handInsOpenedAt;

/**
 * @param {Omit<HandInsPlace, "openedAt">} [part]
 * @returns {Place}
 */
const handInsPlace = part => ({ flags: lastingFlags, handIns: { openedAt: handInsOpenedAt, ...part } });

/**
 * @param {program.ResultsFiles} files
 * @returns {string} what there is to say about it
 */
export function joinHandIns(files) {
  const how = showsHandIns() ? "replaceState" : "pushState";
  let note = "";
  if (handIns) {
    const before = handIns.runCount;
    handIns.join(files);
    note = `Added to the files that were open. New runs: ${handIns.runCount - before}. To start again, use Close these files.`;
  } else {
    handIns = new program.HandIns(files);
    handInsOpenedAt = Date.now();
  }
  go(handInsPlace(), how);
  return note;
}

/**
 * @param {program.HandIns} files
 * @param {HandInsPlace} wanted
 */
export function showHandIns(files, { run, student = "" }) {
  const report = run === undefined ? undefined : files.run(run);
  if (report) {
    report.label ||= student;
    onClose(showReading("handed-in-run", report), () => report.free());
  } else {
    showAllHandIns(files);
  }
  visitedRun = run;
}

/** @param {program.HandIns} files */
function showAllHandIns(files) {
  showReading("hand-ins", files);
  if (files.hasOwnPaths) {
    element("formats").append(linkButton("Save marks", () => {
      browser.save(MARKS_FILE, files.marks());
      showNotice(`Look for ${MARKS_FILE} in your downloads.`, 8);
    }));
  }
  const row = document.getElementById(`row-${visitedRun}`);
  row?.closest("details")?.setAttribute("open", "");
  row?.scrollIntoView({ block: "center" });
  row?.querySelector("a")?.focus();

  baseMenu.replaceChildren(...files.bases().map(base => new Option(base)));
  baseMenu.value = files.base() ?? "";
  baseMenu.disabled = baseMenu.length === 0;
  baseMenu.onchange = noticing(() => {
    files.chooseBase(baseMenu.value);
    fillReport(files.render("report.html"));
  });
  element("swap").hidden = !files.isBeforeAndAfter;
  element("swap").onclick = noticing(() => {
    files.swapRuns();
    fillReport(files.render("report.html"));
  });
}

export function listenForHandIns() {
  element("report").addEventListener("click", event => {
    const link = event.target instanceof Element && event.target.closest("a[href^='#run-']");
    if (!link) return;
    event.preventDefault();
    event.stopPropagation();
    const run = Number(link.getAttribute("href")?.replace("#run-", ""));
    go(handInsPlace({ run, student: link.closest(".students > tbody")?.querySelector(".student")?.textContent }));
  });
  for (const button of document.querySelectorAll(".to-hand-ins")) {
    button.addEventListener("click", () => go(handInsPlace()));
  }
  element("close-files").onclick = () => {
    handIns?.free();
    handIns = undefined;
    navigate("");
  };
}
