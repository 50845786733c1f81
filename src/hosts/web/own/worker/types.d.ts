// What the worker's scripts use and do not define.

/** src/gl/backend/webgl/functions.js */
declare class WebGl {
  constructor(gl: Context, memory: WebAssembly.Memory);
  /** Makes the program's next look for errors find one. */
  refuse(): void;
  objects: (object | null)[];
  uniforms: (WebGLUniformLocation | null)[];
}

/** A call's arguments. A path may pass anything. */
type Arguments = any[];

/** WebGL 2, or WebGL 1 with the names that context.js adds. Its functions are also looked up by name. */
type Context = WebGL2RenderingContext & Record<string, any>;

/** Runs a file's top level, and gives its two functions. */
type RunFile = () => Record<"setUp" | "drawFrame", unknown>;
