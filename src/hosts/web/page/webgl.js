// The page's one WebGL context.

import { WebGl } from "../../../gl/backend/webgl/functions.js";
import { build, element } from "./dom.js";
import { programMemory } from "./program.js";

/** The browser gave no context. */
export class NoWebGl extends Error {}

/** @type {{ gl: WebGLRenderingContext, canvas: HTMLCanvasElement, api: string, hidesPixels: boolean }} */
export let context;

/**
 * It is made anew if it was lost or is not the kind that `api` names.
 * @param {string} api
 */
export function openWebGl(api) {
  if (!context || context.gl.isContextLost() || context.api !== api) {
    const canvas = build("canvas", { tabIndex: 0, ariaLabel: "The lecture" });
    // Scenes are drawn off screen, so the canvas needs no depth.
    const wanted = { antialias: false, depth: false, powerPreference: "high-performance" };
    const found = (api !== "webgl1" && canvas.getContext("webgl2", wanted)) || (api !== "webgl2" && canvas.getContext("webgl", wanted));
    if (!found) throw new NoWebGl(api === "webgl2" ? "This browser has no WebGL 2. Try api=webgl1 in the address." : "");
    const gl = /** @type {WebGLRenderingContext} */ (found);
    context?.canvas.remove();
    element("lecture").prepend(canvas);
    context = { gl, canvas, api, hidesPixels: hidesPixels(gl) };
  }
  return new WebGl(context.gl, programMemory);
}

/** The browser gives false pixels, so no picture can be checked and no frame waited for. */
export class HiddenPixels extends Error {}

/**
 * Whether a new context gives other pixels than were drawn, as privacy settings make it do. Brave
 * changes the lowest bit, which the picture check allows. A driver that draws nothing gives zeros,
 * and the picture check reports that itself.
 * @param {WebGLRenderingContext} gl
 */
function hidesPixels(gl) {
  const SIDE = 16, TOLERANCE = 2, COLOR = [51, 102, 204, 255];
  const pixels = new Uint8Array(4 * SIDE * SIDE);
  const [red, green, blue, alpha] = COLOR.map(level => level / 255);
  gl.clearColor(red, green, blue, alpha);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.clearColor(0, 0, 0, 0);
  return pixels.some(Boolean) && pixels.some((level, at) => Math.abs(level - COLOR[at % 4]) > TOLERANCE);
}
