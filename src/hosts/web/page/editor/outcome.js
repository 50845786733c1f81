// What Check and time shows beside the code: each path's verdict, the picture, and the times.

import * as program from "cuberace";
import { build, element } from "../dom.js";
import { keepRun, keptName } from "../kept-runs.js";
import { go, lastingFlags, notePlace } from "../navigation.js";
import { describeRun } from "../own-run.js";
import { guarded, linkButton } from "../screens.js";
import { codeBox, goToLine, markLines } from "./code-box.js";
import { changesSince } from "./drafts.js";
import { checkFlags, editorFlags, readFlagFields } from "./flags.js";
import { runPaths } from "./path-worker.js";
import { showDraft, shownDraft } from "./tabs.js";

/** Ends the run that is under way, if one is. */
export let editorRun = new AbortController();

/** Those of the run whose times are on show. @type {string[]} */
let shownSources = [];

/**
 * @param {"idle" | "running" | "ended"} stage
 * @param {string} [status]
 */
function setEditorStage(stage, status = "") {
  for (const part of element("editor").querySelectorAll("[data-stage]")) part.toggleAttribute("hidden", !part.matches(`[data-stage~="${stage}"]`));
  element("editor-status").textContent = status;
}

/**
 * @param {string} jpeg in base 64
 * @param {string} caption
 */
function figureOf(jpeg, caption) {
  return build("figure", {}, build("img", { src: `data:image/jpeg;base64,${jpeg}`, alt: "" }), build("figcaption", {}, caption));
}

/**
 * Puts a path's verdict in the list, in place of its earlier one.
 * @param {program.ShownVerdict} shown
 * @param {string} source as it was run
 * @param {string} [picture] what it drew; an earlier one stays if there is none
 */
function showVerdict({ name, passed, whole, verdict, reason, rows, pictures, pictured }, source, picture) {
  // The odd parts are the numbers of lines.
  const parts = reason.split(/^line (\d+)(?=:)/m);
  const lines = parts.filter((_, at) => at % 2 === 1).map(Number);
  const mark = () => shownDraft === name && codeBox.value === source && markLines(lines);
  const jump = (/** @type {number} */ line) => linkButton(`line ${line}`, () => {
    if (shownDraft !== name) showDraft(name);
    mark();
    goToLine(line);
  });
  const old = [...element("verdicts").children].find(item => item.getAttribute("data-name") === name);
  const captions = [`Yours, with ${pictured.toLocaleString("en")} objects`, "Expected", "The difference"];
  const drawn = picture ? [figureOf(picture, "What your path drew")] : old?.querySelectorAll("figure") ?? [];
  const figures = passed ? drawn : pictures.map((jpeg, at) => figureOf(jpeg, captions[at]));
  const cases = rows.map(row => row.split("\t")).filter(([, text]) => !reason.startsWith(text));
  const item = build("section", { className: whole ? "passed" : "not-passed" },
    build("h2", {}, `${name}: ${verdict}`),
    build("p", {}, ...parts.map((part, at) => (at % 2 === 1 ? jump(Number(part)) : part))),
    build("dl", {}, ...cases.flatMap(([term, text]) => [build("dt", {}, term), build("dd", {}, text)])),
    build("div", { className: "pictures" }, ...figures));
  item.dataset.name = name;
  if (old) old.replaceWith(item);
  else element("verdicts").append(item);
  element("wanted-picture").hidden = element("verdicts").querySelector("img") !== null;
  mark();
}

/**
 * @param {program.RunReport} report
 * @param {PathFile[]} files
 * @param {"check" | "comparison"} kind
 * @returns {boolean} whether all its paths passed
 */
function showVerdicts(report, files, kind) {
  return report.verdicts().map(shown => {
    const { name, passed } = shown, source = files.find(file => file.name === name)?.source ?? "";
    if (kind === "check") showVerdict(Object.assign(shown, { rows: [] }), source, report.picture());
    // A run that was stopped may not have come to this path, and then its quick check stands.
    else if (!report.isPartial || shown.checked) showVerdict(shown, source);
    shown.free();
    return passed;
  }).every(Boolean);
}

/**
 * @param {program.RunReport} report
 * @param {string} flags
 * @param {boolean} isKept or else it is kept only if its report is opened. Every try would crowd out the good runs.
 */
function showTimes(report, flags, isKept) {
  report.label ||= keptName();
  const ownRun = { endedAt: Date.now(), flags, ...describeRun(report) };
  if (isKept) keepRun(ownRun);
  const chart = report.hasTimings && `data:image/svg+xml,${encodeURIComponent(report.render("chart.svg"))}`;
  element("chart").replaceChildren(...(chart ? [build("img", { src: chart, alt: "A chart of the times. The report has them as a table." })] : []));
  element("open-report").onclick = () => go({ flags: lastingFlags, ownRun });
  shownSources = report.sources();
  setEditorStage("ended");
  noteChanges();
}

/** Says so if the code is no longer that of the run on show. */
export function noteChanges() {
  element("changed-code").textContent = changesSince(shownSources);
}

export function clearOutcome() {
  editorRun.abort();
  for (const id of ["verdicts", "printed"]) element(id).replaceChildren();
  element("wanted-picture").hidden = false;
  setEditorStage("idle");
}

/**
 * The only place where a visitor's code is run. Only the button and its keys come here.
 * @param {PathFile[]} files
 */
export async function checkAndTime(files) {
  clearOutcome();
  const { signal } = (editorRun = new AbortController());
  try {
    const flags = readFlagFields();
    checkFlags(flags);
    notePlace({ flags: editorFlags(flags) }, "replaceState");
    for (const { name, source } of files) program.checkSourceSize(name, new Blob([source]).size);
    /** @type {string | undefined} */
    let soFar;
    const end = (/** @type {string} */ results) => {
      editorRun.abort();
      const report = new program.RunReport(results);
      showTimes(report, editorFlags(flags), showVerdicts(report, files, "comparison"));
      report.free();
    };
    element("stop-paths").onclick = guarded(() => {
      editorRun.abort();
      if (soFar) end(soFar);
      else setEditorStage("idle", "Stopped.");
    });
    // A browser slows a hidden tab down, and the worker cannot be told to wait.
    document.addEventListener("visibilitychange", () => timeAgainWhenShown(files), { signal });
    showPathProgress("checking", 0);
    await runPaths(files.map(file => ({ ...file })), flags, signal, message => {
      if (message.kind === "printed") element("printed").append(`${message.text}\n`);
      if (message.kind === "ended") end(message.results);
      if (message.kind === "checked") {
        const report = new program.RunReport(message.results);
        showVerdicts(report, files, "check");
        report.free();
      }
      if (message.kind === "progress") {
        soFar = message.results;
        showPathProgress(message.done > 0 ? `${message.activity}, about ${Math.ceil(message.left)} s left` : message.activity, message.done);
      }
    });
  } catch (error) {
    if (typeof error !== "string") throw error;
    if (signal.aborted) return;
    editorRun.abort();
    setEditorStage("idle", error);
  }
}

/**
 * @param {string} activity
 * @param {number} done
 */
function showPathProgress(activity, done) {
  setEditorStage("running");
  element("path-activity").textContent = activity;
  element("path-progress").setAttribute("value", `${done}`);
}

/** @param {PathFile[]} files */
function timeAgainWhenShown(files) {
  editorRun.abort();
  const { signal } = (editorRun = new AbortController());
  document.addEventListener("visibilitychange", guarded(() => checkAndTime(files)), { signal });
}
