// A small scene, which shows that the context draws.

import * as program from "cuberace";
import { browser } from "./browser.js";
import { HiddenPixels, context, openWebGl } from "./webgl.js";

/**
 * @param {string} api
 * @param {HTMLCanvasElement} canvas
 * @returns {string} what drew it, in words
 */
export function drawPreview(api, canvas) {
  const webgl = openWebGl(api), { width, height } = canvas;
  if (context.hidesPixels) throw new HiddenPixels();
  const preview = new program.Preview(browser, webgl, width, height), { renderer } = preview;
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(preview.pixels), width), 0, 0);
  preview.free();
  return `Drawn by ${renderer}`;
}
