// Works the editor as a student does. The tests and benches/browser use it.

import { readFileSync } from "node:fs";
import { results, until } from "./browsers.js";

export const startingPoint = name => readFileSync(new URL(`../../src/results/starts/page/${name}.js`, import.meta.url), "utf8");

/** A starting point with one piece of it changed. */
export function changed(name, old, replacement) {
  if (!startingPoint(name).includes(old)) throw new Error(`${name}.js does not have ${old}`);
  return startingPoint(name).replace(old, () => replacement);
}

/** The line on which some text starts. */
export const lineOf = (source, text) => source.slice(0, source.indexOf(text)).split("\n").length;

export const isReady = page => until(page, () => document.querySelector("#editor-renderer").textContent);
export const code = page => page.$eval("#code", box => box.value);
export const pathNames = page => page.$$eval("#paths button", tabs => tabs.map(tab => tab.textContent));

/** Puts text in place of the path's code, as pasting does. */
export function write(page, source) {
  return page.$eval("#code", (box, source) => {
    box.value = source;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }, source);
}

/** Drops files on the page, by their names and contents, and waits for their tabs. */
export async function openPaths(page, sources) {
  await page.evaluate(sources => {
    const dataTransfer = new DataTransfer();
    for (const [name, source] of Object.entries(sources)) dataTransfer.items.add(new File([source], name));
    document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
  }, sources);
  await until(page, last => document.querySelector("#path-name").value === last, Object.keys(sources).at(-1));
}

/** Presses the button, and waits for the end of the run. It fails with the page's message if that comes instead. */
export async function checkAndTime(page) {
  await page.click("#check-and-time");
  const ending = await until(page, () => document.querySelector("#editor-status").textContent || document.querySelector("#problem:not([hidden])")?.innerText || document.querySelector("#open-report").checkVisibility());
  if (ending !== true) throw new Error(ending);
}

/** Opens the report of the run that has just ended, and returns its results. */
export async function report(page) {
  await page.click("#open-report");
  return results(page);
}
