// Opens the page from disk in real browsers. Both draw with a software renderer, on any machine.

import { execFileSync } from "node:child_process";
import { after, afterEach, before, beforeEach } from "node:test";
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

export const PAGE = new URL("../../target/dist/cuberace.html", import.meta.url);
export const NATIVE = process.env.CUBERACE ?? fileURLToPath(new URL("../../target/debug/cuberace", import.meta.url));
export const DESKTOP = { width: 1280, height: 720 };
export const PHONE = { width: 390, height: 844, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, width: 844, height: 390 };
const PATIENCE_MS = 120_000;

/** The program's path: from a variable such as CHROMIUM, or else from PATH. */
function find(variable, name) {
  return process.env[variable] ?? execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
}

/** Firefox has WebGL only with a display. */
export function launch(name, { software = true } = {}) {
  const common = { protocolTimeout: PATIENCE_MS, timeout: PATIENCE_MS };
  if (name === "firefox") {
    const env = software ? { ...process.env, LIBGL_ALWAYS_SOFTWARE: "1" } : process.env;
    const extraPrefsFirefox = { "webgl.force-enabled": true };
    const executablePath = find("FIREFOX", "firefox-esr");
    return puppeteer.launch({ ...common, browser: "firefox", executablePath, headless: false, env, extraPrefsFirefox });
  }
  const args = ["--disable-component-update", "--disable-quic", "--enable-unsafe-swiftshader"];
  args.push(software ? "--use-angle=swiftshader" : "--enable-gpu");
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ ...common, executablePath: find("CHROMIUM", "chromium"), args });
}

/** Waits until a function in the page gives something true, and returns that. */
export async function until(page, condition, ...parameters) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(100)) {
    const value = await page.evaluate(condition, ...parameters);
    if (value) return value;
  }
  throw new Error(`this never came true: ${condition}`);
}

/** Waits for a screen. It fails with the page's message if that comes instead. */
export async function screen(page, name) {
  const shown = await until(page, name => {
    if (!document.getElementById("problem").hidden) return document.getElementById("problem").innerText;
    return document.documentElement.dataset.screen === name && name;
  }, name);
  assert.equal(shown, name);
}

export const text = (page, selector) => page.$eval(selector, element => element.innerText);

/** Waits for a run's report, and returns what its download holds. */
export async function results(page) {
  await screen(page, "reading");
  return page.evaluate(async () => (await fetch(document.getElementById("results-json").href)).json());
}

/** A browser for the tests of a suite, with a new tab for each. No tab may throw or fetch. */
export function session(name) {
  const it = {};
  let faults;
  before(async () => (it.browser = await launch(name)));
  after(() => it.browser?.close());
  beforeEach(async () => {
    it.page = await it.browser.newPage();
    await it.page.setViewport(DESKTOP);
    faults = [];
    it.page.on("pageerror", error => faults.push(error.message));
    it.page.on("console", message => /INVALID_|Content.Security/.test(message.text()) && faults.push(message.text()));
    it.page.on("request", request => {
      const url = request.url();
      if (!url.startsWith(PAGE.href) && !/^(data|blob):/.test(url)) faults.push(`it fetched ${url}`);
    });
  });
  afterEach(async () => {
    await it.page.close();
    assert.deepEqual(faults, []);
  });
  it.open = (query = "") => it.page.goto(`${PAGE}?${query}`, { timeout: PATIENCE_MS });
  it.bench = async query => {
    await it.open(`bench&${query}`);
    return results(it.page);
  };
  return it;
}
