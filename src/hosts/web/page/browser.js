// @ts-nocheck
// What the program asks of the browser; src/hosts/web/browser.rs is the other side.

import { element } from "./dom.js";
import { followLecture, navigate } from "./navigation.js";
import { describeLecture } from "./screen-reader.js";
import { showNotice } from "./screens.js";

/** The first of these to match a user agent is right: most also carry the later ones' names. */
const BROWSERS = [
  ["Edge", /Edg\w*\/(\d+)/], ["Opera", /OPR\/(\d+)/], ["Samsung Internet", /SamsungBrowser\/(\d+)/],
  ["Firefox", /(?:Firefox|FxiOS)\/(\d+)/], ["Chrome", /(?:Chrome|CriOS)\/(\d+)/], ["Safari", /Version\/([\d.]+)/],
];
const SYSTEMS = [
  ["Android", /Android/], ["iOS", /iPhone|iPad/], ["ChromeOS", /CrOS/],
  ["Windows", /Windows/], ["macOS", /Macintosh/], ["Linux", /Linux/],
];

let measuredTick;

/** The smallest step of the clock. It is 0.1 ms in Chromium and 1 ms in most others. */
function measureTick() {
  const start = performance.now(), steps = [];
  for (let last = start; steps.length < 3 || last - start < 5; ) {
    const now = performance.now();
    if (now > last) steps.push(now - last);
    last = now;
  }
  return steps.reduce((least, step) => Math.min(least, step));
}

/** Flags as an address has them, with no more escapes than it needs. */
function queryOf(flags, values) {
  const escaped = value => encodeURIComponent(value).replace(/%2C|%2F|%3A/g, decodeURIComponent);
  return flags.map((flag, at) => (values[at] ? `${flag}=${escaped(values[at])}` : flag)).join("&");
}

export const browser = {
  now: () => performance.now(),
  tick: () => (measuredTick ??= measureTick()),

  /** The system, the processor and the browser. A page is told little of the first two. */
  machine() {
    const agent = navigator.userAgent, find = list => list.find(([, pattern]) => pattern.test(agent));
    // An iPad says that it is a Mac.
    const system = /Macintosh/.test(agent) && navigator.maxTouchPoints > 1 ? "iPadOS" : find(SYSTEMS)?.[0];
    const known = find(BROWSERS);
    return [
      system ?? "unknown system",
      `${navigator.hardwareConcurrency ?? "unknown"} CPU threads`,
      known ? `${known[0]} ${agent.match(known[1])[1]}` : "unknown browser",
    ];
  },

  /** An eighth of the device's memory, if the browser tells it. A phone ends a tab that takes much more. */
  memoryLimit: () => `${Math.min(Math.max(128 * (navigator.deviceMemory ?? 4), 256), 1024)}MiB`,

  save(name, contents) {
    const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  },

  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // There is no clipboard over plain http, and a course site's frame may forbid it.
      showNotice(`The browser did not allow copying. Copy this yourself:\n${text}`);
    }
  },

  link: (flags, values) => `${location.href.split(/[?#]/)[0]}?${queryOf(flags, values)}`,
  follow: (flags, values) => followLecture(queryOf(flags, values)),
  describe: (lesson, items) => describeLecture(lesson, items),

  isFullScreen: () => Boolean(document.fullscreenElement),

  async setFullScreen(full) {
    try {
      await (full ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      showNotice("This browser does not allow full screen here.");
    }
  },

  setTitle(title) { document.title = title; },
  chooseFiles() { element("files").click(); },
  // Later, because the caller is the screen that this closes.
  go(flags) { queueMicrotask(() => navigate(flags)); },
};
