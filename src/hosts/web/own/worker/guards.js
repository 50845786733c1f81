// Opens the context. The calls that a path makes for each object are the browser's own, with nothing
// in between. The others pass a guard first.

import { gl, running, unguarded } from "./context.js";
import { constantName, whyNotCompiled, whyNotLinked } from "./reasons.js";
import { SETTINGS } from "./state.js";
/** @import { PathCopy } from "./copy.js" */

/** These change nothing, or only what PathState looks up afterwards. */
const UNGUARDED = new RegExp(`^(${[
  "uniform.*", "draw(Arrays|Elements|RangeElements).*", "multiDraw.*", "useProgram", "validateProgram",
  "bindBuffer", "buffer(Sub)?Data", "copyBufferSubData", "vertexAttrib(I?Pointer|Divisor)", "(en|dis)ableVertexAttribArray",
  "get(?!Error|Extension).*", "is[A-Z].*", "flush", "finish",
].join("|")})$`);

/** The calls of each extension that a path may use, and the ending of their names. */
const EXTENSIONS = {
  OES_element_index_uint: { ending: "", calls: [] },
  OES_vertex_array_object: { ending: "OES", calls: ["createVertexArray", "deleteVertexArray", "bindVertexArray", "isVertexArray"] },
  ANGLE_instanced_arrays: { ending: "ANGLE", calls: ["drawArraysInstanced", "drawElementsInstanced", "vertexAttribDivisor"] },
  WEBGL_multi_draw: { ending: "WEBGL", calls: ["multiDrawArrays", "multiDrawElements"] },
};

/**
 * @param {string} api
 * @returns {Context}
 */
export function openContext(api) {
  const canvas = "OffscreenCanvas" in self ? new OffscreenCanvas(1, 1) : null;
  const wanted = { antialias: false, depth: false, powerPreference: "high-performance" };
  const found = (api !== "webgl1" && canvas?.getContext("webgl2", wanted)) || (api !== "webgl2" && canvas?.getContext("webgl", wanted));
  if (!found) throw "This browser has no WebGL in a worker, where your code runs. Safari has it from version 17.";
  const context = /** @type {Context} */ (found), guards = Object.create(Object.getPrototypeOf(context));

  // WebGL 1 gets its extensions' calls under WebGL 2's names, so one file serves both.
  for (const [name, { ending, calls }] of Object.entries(EXTENSIONS)) {
    const extension = context.getExtension(name);
    for (const call of extension ? calls : []) guards[call] = extension[call + ending].bind(extension);
  }
  if (!guards.createVertexArray) throw "This browser's WebGL has no vertex array objects, which cuberace needs to run your code.";
  for (const name in guards) {
    if (typeof (name in context ? context : guards)[name] !== "function") continue;
    unguarded[name] = guards[name].bind(context);
    if (!UNGUARDED.test(name)) guards[name] = guard(name, unguarded[name]);
  }
  return Object.setPrototypeOf(context, guards);
}

/**
 * @param {string} name
 * @param {Function} call
 * @returns {Function} what the context has in the call's place
 */
function guard(name, call) {
  // A path may make these two for each object, so they allocate nothing.
  if (name === "bindVertexArray") return (/** @type {unknown} */ array) => call(array ?? running?.state.ownArray ?? null);
  if (/^vertexAttrib\df/.test(name)) {
    return (/** @type {number} */ slot, /** @type {Arguments} */ ...values) => {
      if (running) running.state.constantSlots |= 1 << slot;
      call(slot, ...values);
    };
  }
  const rule = GUARDS.find(([pattern]) => pattern.test(name))?.[1] ?? refuse("cuberace does not let a path make this call. A path works with buffers, vertex arrays and shaders.");
  return (/** @type {Arguments} */ ...args) => (running ? rule(running, name, args) : call(...args));
}

/** @typedef {(copy: PathCopy, name: string, args: Arguments) => unknown} Rule */

/**
 * @param {string} why
 * @returns {Rule}
 */
function refuse(why) {
  return (copy, name) => copy.fail("gl-error", `gl.${name} is not allowed\n${why}`);
}

/** @type {Rule} */
function changeOwnObject(copy, name, args) {
  const [object] = args;
  if (object instanceof Object && !copy.state.made.has(object)) {
    copy.fail("gl-error", `gl.${name} is given an object that your path did not make\nscene.program is cuberace's. Use it, but do not change or delete it.`);
  }
  return unguarded[name](...args);
}

/** @type {[RegExp, Rule][]} */
const GUARDS = [
  [/^create(Buffer|VertexArray|Shader|Program)$/, (copy, name, args) => copy.state.own(unguarded[name](...args), name)],
  [/^delete(Buffer|VertexArray|Shader|Program)$/, (copy, name, args) => {
    changeOwnObject(copy, name, args);
    copy.state.noteDeleted(args[0]);
  }],
  [/^(shaderSource|attachShader|detachShader|bindAttribLocation)$/, changeOwnObject],
  [/^compileShader$/, (copy, name, args) => {
    changeOwnObject(copy, name, args);
    if (!gl.getShaderParameter(args[0], gl.COMPILE_STATUS)) copy.fail("gl-error", whyNotCompiled(copy, args[0]));
  }],
  [/^linkProgram$/, (copy, name, args) => {
    changeOwnObject(copy, name, args);
    if (!gl.getProgramParameter(args[0], gl.LINK_STATUS)) copy.fail("gl-error", whyNotLinked(args[0]));
  }],
  [new RegExp(`^(${Object.keys(SETTINGS).join("|")})$`), (copy, name, args) => copy.state.set(name, args)],
  [/^getExtension$/, (_copy, _name, [extension]) => extensionOf(gl, extension)],
  // Asking takes the error away, and cuberace must learn of it too.
  [/^getError$/, copy => {
    const error = unguarded.getError();
    return error && copy.fail("gl-error", `gl.getError() gave ${constantName(error)}, so an earlier call failed`);
  }],
  [/^(viewport|scissor|clear|clearColor|clearDepth)$/, refuse("cuberace sets the viewport and clears the picture for you. Remove this call.")],
];

/**
 * An extension whose calls go through `context`, and so pass its guards and are counted.
 * @param {Context} context
 * @param {string} name
 */
export function extensionOf(context, name) {
  if (!Object.hasOwn(EXTENSIONS, name) || !unguarded.getExtension(name)) return null;
  const { ending, calls } = EXTENSIONS[/** @type {keyof EXTENSIONS} */ (name)];
  return Object.fromEntries(calls.map(call => [call + ending, (/** @type {Arguments} */ ...args) => context[call](...args)]));
}
