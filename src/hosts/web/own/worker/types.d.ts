// The types that the worker's modules share.

/** A call's arguments. A path may pass anything. */
type Arguments = any[];

/** WebGL 2, or WebGL 1 with the names that guards.js adds. Its functions are also looked up by name. */
type Context = WebGL2RenderingContext & Record<string, any>;

/** Runs a file's top level, and gives its two functions. */
type RunFile = () => Record<"setUp" | "drawFrame", unknown>;

/** A file in the worker's script, where it stands twice. */
interface PathScript {
  number: number;
  file: PathFile;
  timed: { run: RunFile; firstLine: number };
  watched: { run: RunFile; firstLine: number };
}
