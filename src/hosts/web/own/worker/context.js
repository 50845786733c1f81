// The one context, which the built-in modes and the paths share.

import { WebGl } from "../../../../gl/backend/webgl/functions.js";
/** @import { PathCopy } from "./copy.js" */

/** @type {Context} */
export let gl;
/** The same, as the program calls it. @type {WebGl} */
export let webgl;

/** The context's functions without their guards. @type {Record<string, Function>} */
export const unguarded = Object.create(null);

/** The copy whose function runs now. All other calls are cuberace's own. @type {PathCopy | null} */
export let running = null;

/**
 * @param {Context} context
 * @param {WebAssembly.Memory} memory the program's
 */
export function setContext(context, memory) {
  gl = context;
  webgl = new WebGl(context, memory);
}

/** @param {PathCopy | null} copy */
export function setRunning(copy) {
  running = copy;
}
