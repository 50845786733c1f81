// The report of a run that was made here: its name, the two ways to hand it in, and the earlier runs.

import * as program from "cuberace";
import { element } from "./dom.js";
import { changesSince } from "./editor/drafts.js";
import { keepName, keepRun, keptName, keptRuns } from "./kept-runs.js";
import { flagsWhere, go, lastingFlags, notePlace, place } from "./navigation.js";
import { fillReport, saveReport, showReading } from "./reading.js";
import { guarded, linkButton, noticing, onClose } from "./screens.js";
/** @import { OwnRun } from "./kept-runs.js" */

export const nameBox = /** @type {HTMLInputElement} */ (element("name"));
export const resultsBox = /** @type {HTMLTextAreaElement} */ (element("results-text"));

/**
 * Editors on course sites change indentation, so the text has none.
 * @param {program.RunReport} report
 */
export function describeRun(report) {
  return { name: report.label, isPartial: report.isPartial, results: report.render("results.json").replace(/\n */g, "") };
}

/**
 * Takes the place of the comparison that has just ended, so that neither Back nor a reload runs it again.
 * @param {program.RunReport} report
 */
export function showNewRun(report) {
  report.label ||= keptName();
  if (report.label) keepName(report.label);
  // The name goes on to the next run by itself, with any change that the visitor makes to it.
  const flags = flagsWhere(place.flags, name => program.isFlag(name) && !/^-*label$/.test(name));
  const ownRun = { endedAt: Date.now(), flags, ...describeRun(report) };
  report.free();
  go({ flags: lastingFlags, ownRun }, "replaceState");
}

/** @param {OwnRun} noted the run as the history has it; it may have been named since */
export function showOwnRun(noted) {
  let run = keptRuns().find(kept => kept.endedAt === noted.endedAt) ?? noted;
  const report = new program.RunReport(run.results);
  // A path that failed has no time, but its source and its verdict can be marked.
  const canBeHandedIn = report.hasTimings || report.hasOwnPaths;
  const signal = showReading(canBeHandedIn ? "timed-run" : "untimed-run", report);
  onClose(signal, () => report.free());
  element("again").onclick = () => go({ flags: run.flags });

  const others = runList(keptRuns().filter(other => other.endedAt !== run.endedAt));
  element("other-run-list").replaceChildren(...others);
  element("other-runs").hidden = others.length === 0;
  element("other-runs").toggleAttribute("open", !canBeHandedIn);
  element("as-text").hidden = element("download-hint").hidden = element("not-kept").hidden = true;
  element("old-code").textContent = changesSince(report.sources());
  if (!canBeHandedIn) return;

  function keep() {
    resultsBox.value = run.results;
    element("not-kept").hidden = keepRun(run);
  }
  keep();
  nameBox.value = run.name;
  nameBox.oninput = guarded(() => {
    report.label = nameBox.value;
    run = { ...run, ...describeRun(report) };
    keep();
    keepName(run.name);
    notePlace({ ...place, ownRun: run }, "replaceState");
    fillReport(report.render("report.html"));
    // What was copied has the old name.
    element("as-text").hidden = true;
  });
  element("download-results").onclick = noticing(() => {
    element("download-name").textContent = saveReport(report, "json");
    element("download-hint").hidden = false;
  });
  element("copy-results").onclick = copyResults;
}

async function copyResults() {
  element("as-text").hidden = false;
  resultsBox.focus();
  resultsBox.select();
  resultsBox.scrollTop = 0;
  // The older way works in a course site's frame and over plain http, where the clipboard is refused.
  const isCopied = document.execCommand("copy") || (await navigator.clipboard?.writeText(resultsBox.value).then(() => true, () => false));
  element("copy-outcome").textContent = isCopied ? "Copied." : "This browser does not let the page copy. Select all of the text below, and copy it yourself.";
}

/** @param {OwnRun[]} runs */
export function runList(runs) {
  return runs.map(ownRun => {
    const time = new Date(ownRun.endedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
    const flags = [...new URLSearchParams(ownRun.flags)].filter(([name]) => name !== "bench");
    const facts = [ownRun.name, ...flags.map(flag => flag.filter(Boolean).join("=")), ownRun.isPartial && "stopped early"];
    const item = document.createElement("li");
    item.append(linkButton(time, () => go({ flags: lastingFlags, ownRun })), ` ${facts.filter(Boolean).join(", ")}`);
    return item;
  });
}
