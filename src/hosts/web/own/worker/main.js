// The worker in which a visitor's paths run. It has no page, no storage of ours and no network, and
// the editor can end it at any time. packaging/join-page joins these scripts.

const PROGRESS_INTERVAL_MS = 1000;
const MOST_PRINTED_LINES = 30;

/** @type {(message: WorkerMessage) => void} */
const tellEditor = self.postMessage.bind(self);
const now = performance.now.bind(performance);

/** @type {WorkerJob} */
let job;
/** @type {RunFile[]} */
let fileRunners;
/** @type {Context} */
let gl;
/** @type {WebGl} */
let webgl;

/**
 * The editor's script calls this.
 * @param {RunFile[]} runners
 */
function startWorker(runners) {
  fileRunners = runners;
  self.onmessage = ({ data }) => {
    job = data;
    try {
      runJob();
    } catch (error) {
      const crash = `cuberace has stopped: ${error}\nIt may have run out of memory. Try a smaller scene.`;
      tellEditor({ kind: "refused", why: typeof error === "string" ? error : crash });
    }
  };
}

let aliveAt = 0;

/**
 * Tells the editor, now and then, that nothing is stuck.
 * @param {number} time
 */
function showLife(time) {
  if (time - aliveAt > PROGRESS_INTERVAL_MS) {
    aliveAt = time;
    tellEditor({ kind: "alive" });
  }
  return time;
}

/** It is one task from start to end, so a timer or a promise of a path's never gets a turn. */
function runJob() {
  const { memory } = wasm_bindgen.initSync({ module: job.program });
  const { tick, machine, memoryLimit } = job.browser;
  // The engine reads the clock between frames, so a long row of them is not taken for an endless loop.
  const browser = { now: () => showLife(now()), tick: () => tick, machine: () => machine, memoryLimit: () => memoryLimit };
  const address = new wasm_bindgen.Address(browser, job.flags.map(([name]) => name), job.flags.map(([, value]) => value));
  const opened = new wasm_bindgen.OpenedFiles();
  for (const [path, contents] of job.models) opened.addModel(path, contents);
  gl = openContext(address.api());
  webgl = new WebGl(gl, memory);
  const runs = new wasm_bindgen.PathRuns(browser, webgl, address, opened);
  passOnPrinting();

  for (const [file, { name, source }] of job.files.entries()) {
    runs.addPath(name, source);
    runs.check(file);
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
