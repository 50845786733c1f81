// The worker in which a visitor's paths run. It has no page, no storage of ours and no network, and
// the editor can end it at any time.

import * as program from "cuberace";
import { gl, setContext, webgl } from "./context.js";
import { PathCopy } from "./copy.js";
import { PROGRESS_INTERVAL_MS, now, showLife, tellEditor } from "./editor.js";
import { openContext } from "./guards.js";

const MOST_PRINTED_LINES = 30;
const CONTEXT_LOST = "The browser has taken WebGL away, so this run says nothing about your code. Try again. If it happens again, try fewer cubes.";

/**
 * The editor's script calls this.
 * @param {RunFile[]} runners
 */
export function startWorker(runners) {
  self.onmessage = ({ data }) => {
    try {
      runJob(data, runners);
    } catch (error) {
      const crash = `cuberace has stopped: ${error}\nIt may have run out of memory. Try a smaller scene.`;
      tellEditor({ kind: "refused", why: gl?.isContextLost() ? CONTEXT_LOST : typeof error === "string" ? error : crash });
    }
  };
}

/**
 * It is one task from start to end, so a timer or a promise of a path's never gets a turn.
 * @param {WorkerJob} job
 * @param {RunFile[]} runners two for each file
 */
function runJob(job, runners) {
  const { memory } = program.initSync({ module: job.program });
  const { tick, machine, memoryLimit } = job.browser;
  // The engine reads the clock between frames, so a long row of them is not taken for an endless loop.
  const browser = { now: () => showLife(now()), tick: () => tick, machine: () => machine, memoryLimit: () => memoryLimit };
  const address = new program.Address(browser, job.flags.map(([name]) => name), job.flags.map(([, value]) => value));
  const opened = new program.OpenedFiles();
  for (const [path, contents] of job.models) opened.addModel(path, contents);
  setContext(openContext(address.api()), memory);
  const runs = new program.PathRuns(browser, webgl, address, opened);
  passOnPrinting();

  for (const [number, file] of job.files.entries()) {
    const [timed, watched] = [2 * number, 2 * number + 1].map(at => ({ run: runners[at], firstLine: job.firstLines[at] }));
    const script = { number, file, timed, watched };
    runs.addPath(file.name, file.source, (/** @type {number} */ objects, /** @type {number} */ seconds) => new PathCopy(script, objects, seconds));
    runs.check(number);
    if (gl.isContextLost()) throw CONTEXT_LOST;
    tellEditor({ kind: "checked", results: runs.results() });
  }
  runs.startComparison();
  for (let toldAt = -Infinity; !runs.step(); ) {
    const progress = now() - toldAt > PROGRESS_INTERVAL_MS && runs.progress();
    if (!progress) continue;
    const { activity, done, left } = progress;
    tellEditor({ kind: "progress", activity, done, left, results: runs.results() });
    progress.free();
    toldAt = now();
  }
  tellEditor({ kind: "ended", results: runs.results() });
}

/** Many students have no developer tools, and a line for each frame would choke those. */
function passOnPrinting() {
  let printed = 0;
  const text = (/** @type {unknown} */ value) => (value?.constructor === Object ? JSON.stringify(value) : String(value));
  console.log = console.info = console.warn = console.error = (...values) => {
    if (++printed <= MOST_PRINTED_LINES) tellEditor({ kind: "printed", text: values.map(text).join(" ").slice(0, 300) });
    if (printed === MOST_PRINTED_LINES) tellEditor({ kind: "printed", text: "(No more lines are shown.)" });
  };
}
