// What the editor and its worker say to each other.

/** As `draw::own::Mistake`. */
interface Mistake {
  verdict: "gl-error" | "does-not-compile" | "crashed" | "never-ends" | "not-checked";
  reason: string;
}

interface PathFile {
  name: string;
  source: string;
  /** A syntax error or an endless loop. It stands for every scene of that many objects or more. */
  known?: { mistake: Mistake; objects: number };
}

/** The only message to the worker. */
interface WorkerJob {
  program: WebAssembly.Module;
  files: PathFile[];
  /** The line of the worker's script on which each text starts. A file has two. */
  firstLines: number[];
  /** Those of `bench`. */
  flags: [string, string][];
  models: [string, Uint8Array][];
  browser: { tick: number; machine: string[]; memoryLimit: string };
}

/** The part of a path that runs, and the seconds that it may take. */
interface PathTurn {
  file: number;
  part: "the code outside the functions" | "setUp" | "drawFrame";
  objects: number;
  seconds: number;
}

type WorkerMessage =
  | { kind: "turn"; turn: PathTurn | null }
  | { kind: "alive" }
  | { kind: "printed"; text: string }
  | { kind: "checked"; results: string }
  | { kind: "progress"; activity: string; done: number; left: number; results: string }
  | { kind: "ended"; results: string }
  | { kind: "refused"; why: string };
