// Runs the visitor's paths in a worker, and ends it if one of them never returns.
// src/hosts/web/own/worker is the other side.

import { browser } from "../browser.js";
import { openedFiles, programModule, unpack } from "../program.js";
import { guarded, onClose } from "../screens.js";

const WATCH_INTERVAL_MS = 250;
const SCRIPT_TYPE = "text/javascript;charset=utf-8";
const NO_WORKERS = "This site or browser does not let the page start a worker, where your code runs. Download cuberace.html and open it from your disk.";

/** @type {Promise<string> | undefined} */
let workerScript;

/**
 * @param {string} script
 * @param {AbortSignal} signal frees it
 */
function urlOf(script, signal) {
  const url = URL.createObjectURL(new Blob([script], { type: SCRIPT_TYPE }));
  onClose(signal, () => URL.revokeObjectURL(url));
  return url;
}

/**
 * @param {string} url
 * @param {AbortSignal} signal ends it
 */
function startWorker(url, signal) {
  try {
    const worker = new Worker(url);
    signal.addEventListener("abort", () => worker.terminate());
    return worker;
  } catch {
    throw NO_WORKERS;
  }
}

/**
 * Has the browser read a file, without running any of it.
 * @param {string} source
 * @param {AbortSignal} signal
 * @returns {Promise<Mistake | undefined>}
 */
async function findSyntaxError(source, signal) {
  const script = `"use strict"; throw "it is well formed"; ${source}`;
  const imported = `importScripts(URL.createObjectURL(new Blob([${JSON.stringify(script)}], { type: "${SCRIPT_TYPE}" })));`;
  // Half of an emoji, which a text area can hold, has no place in a URL.
  const inUrl = `data:${SCRIPT_TYPE},${encodeURIComponent(script.replace(/\p{Surrogate}/gu, "?"))}`;
  // Chromium tells of an error in the first. From disk, WebKit needs the second, and Firefox needs the third.
  for (const url of [urlOf(script, signal), inUrl, urlOf(imported, signal)]) {
    const error = await errorOf(startWorker(url, signal)), message = error.message?.replace(/^Uncaught /, "") ?? "";
    if (message.startsWith("SyntaxError")) return { verdict: "does-not-compile", reason: `line ${error.lineno}: ${message}` };
    if (message.endsWith("it is well formed")) return undefined;
  }
  throw NO_WORKERS;
}

/**
 * @param {Worker} worker one that cannot run to its end
 * @returns {Promise<ErrorEvent>}
 */
function errorOf(worker) {
  return new Promise(resolve => (worker.onerror = event => {
    event.preventDefault();
    worker.terminate();
    resolve(event);
  }));
}

/**
 * The worker's whole script. Each file is the body of a function, so each call of that has fresh
 * variables. Strict mode keeps a name that was never declared from being shared. A file is there
 * twice, so that what the browser learns from a watched copy cannot slow the timed ones down.
 * @param {string} ours
 * @param {PathFile[]} files
 */
function joinWorkerScript(ours, files) {
  const found = ["setUp", "drawFrame"].map(name => `${name}: typeof ${name} === "function" && ${name}`);
  let script = `"use strict";\n(() => {\n${ours}\nreturn worker.startWorker;\n})()([\n`;
  const firstLines = files.flatMap(file => [file, file]).map(({ source, known }) => {
    const line = script.split("\n").length;
    script += `function () { ${known?.objects === 0 ? "" : source}\n; return { ${found} }; },\n`;
    return line;
  });
  return { script: `${script}]);`, firstLines };
}

/**
 * Checks and times some paths. After an endless loop it starts again without that case.
 * @param {PathFile[]} files
 * @param {[string, string][]} flags
 * @param {AbortSignal} signal
 * @param {(message: WorkerMessage) => void} tell
 */
export async function runPaths(files, flags, signal, tell) {
  const ours = await (workerScript ??= unpack("worker-data").text());
  for (const file of files) {
    const mistake = !signal.aborted && await findSyntaxError(file.source, signal);
    if (mistake) file.known = { mistake, objects: 0 };
  }
  const meshes = flags.some(([name]) => name === "mesh") ? openedFiles.modelPaths() : [];
  const settings = {
    program: programModule,
    flags: /** @type {[string, string][]} */ ([["bench", ""], ...flags]),
    models: meshes.map(path => /** @type {[string, Uint8Array]} */ ([path, openedFiles.modelContents(path)])),
    browser: { tick: browser.tick(), machine: browser.machine(), memoryLimit: browser.memoryLimit() },
  };
  while (!signal.aborted) {
    const { script, firstLines } = joinWorkerScript(ours, files);
    const worker = startWorker(urlOf(script, signal), signal);
    worker.postMessage(/** @satisfies {WorkerJob} */ ({ ...settings, files, firstLines }));
    const stuck = await watchWorker(worker, signal, tell).finally(() => worker.terminate());
    if (!stuck) return;
    const { file, part, objects, seconds } = stuck;
    const reason = `${part} did not end in ${seconds} seconds, with ${objects.toLocaleString("en")} objects\nLook for a loop that has no end.`;
    files[file].known = { mistake: { verdict: "never-ends", reason }, objects };
  }
}

/**
 * @param {Worker} worker
 * @param {AbortSignal} signal
 * @param {(message: WorkerMessage) => void} tell
 * @returns {Promise<PathTurn | null>} the turn in which it got stuck, if it did
 */
function watchWorker(worker, signal, tell) {
  /** @type {PathTurn | null} */
  let turn = null;
  // Counted in ticks, so that a computer that has slept blames no path.
  let silentMs = 0, timer = 0;
  /** @type {Promise<PathTurn | null>} */
  const ending = new Promise((resolve, reject) => {
    timer = setInterval(() => {
      silentMs += WATCH_INTERVAL_MS;
      // The worker gets a second more, in which it may end the loop itself and tell its line.
      if (turn && silentMs > 1000 * (turn.seconds + 1)) resolve(turn);
    }, WATCH_INTERVAL_MS);
    signal.addEventListener("abort", () => resolve(null));
    worker.onerror = event => {
      event.preventDefault();
      reject(event.message ? `Your code cannot be run: ${event.message}` : NO_WORKERS);
    };
    worker.onmessage = (/** @type {MessageEvent<WorkerMessage>} */ { data }) => {
      silentMs = 0;
      if (data.kind === "turn") turn = data.turn;
      else if (data.kind === "refused") reject(data.why);
      else if (!signal.aborted) guarded(tell)(data);
      if (data.kind === "ended") resolve(null);
    };
  });
  return ending.finally(() => clearInterval(timer));
}
