// Shows a report as part of this document, under a toolbar.

import * as program from "cuberace";
import { browser } from "./browser.js";
import { element } from "./dom.js";
import { linkButton, onClose, showNotice, showScreen } from "./screens.js";

/** @typedef {{ render(fileName: string): string, label?: string, isPriceList?: boolean }} ShownReport */

const OTHER_FORMATS = { html: "Save page", csv: "Save table", svg: "Save chart" };

/**
 * It has only the letters and digits of the report's name, so that every file system takes it.
 * @param {ShownReport} report
 * @param {string} extension
 */
export function saveReport(report, extension) {
  // A student hands in a file for each task, and each task's path has a name of its own.
  const paths = report instanceof program.RunReport ? report.sources().filter((_, at) => at % 2 === 0).join(" ").replaceAll(".js", "") : "";
  const words = [report.label ?? "class", paths].flatMap(text => text.slice(0, 40).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []);
  const name = `${["cuberace", ...(report.isPriceList ? ["prices"] : []), ...words].join("-")}.${extension}`;
  browser.save(name, report.render(name));
  return name;
}

/** @param {string} page */
export function fillReport(page) {
  const parsed = new DOMParser().parseFromString(page, "text/html");
  element("report").replaceChildren(...parsed.head.querySelectorAll("style"), ...parsed.body.childNodes);
  document.title = parsed.title;
}

/**
 * @param {"timed-run" | "untimed-run" | "hand-ins" | "handed-in-run"} kind the parts of the toolbar to show
 * @param {ShownReport} report
 * @returns {AbortSignal} which tells when the report closes
 */
export function showReading(kind, report) {
  const page = report.render("report.html");
  const signal = showScreen("reading");
  fillReport(page);
  onClose(signal, () => element("report").replaceChildren());
  for (const part of element("toolbar").querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-for~="${kind}"]`));
  }
  element("formats").replaceChildren(...Object.entries(OTHER_FORMATS).map(([extension, text]) => linkButton(text, () => {
    // The page is not told when a download is blocked.
    showNotice(`Look for ${saveReport(report, extension)} in your downloads. If it is not there, this site or app blocks them. Then open this page in a browser tab of its own.`, 8);
  })));
  return signal;
}
