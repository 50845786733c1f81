// A lesson's pictures. The browser decodes them, which keeps the program small.

import * as program from "cuberace";
import { openedFiles } from "./program.js";
/** @import { GivenFile } from "./given-files.js" */

export const isPicture = (/** @type {GivenFile} */ { path }) => /\.(png|jpe?g)$/i.test(path);

/**
 * The files that no lesson has named yet, by the paths that they are kept under.
 * @type {Map<string, File>}
 */
const undecodedPictures = new Map();

/** @param {GivenFile[]} given */
export function keepPictures(given) {
  for (const { path, file } of given.filter(isPicture)) undecodedPictures.set(openedFiles.addPicture(path), file);
}

/**
 * Decodes the pictures that the lessons name.
 * @returns {Promise<string[]>} their paths
 */
export async function decodePictures() {
  const named = new Set(openedFiles.lessons().flatMap(({ pictures }) => pictures));
  const wanted = [...undecodedPictures].filter(([path]) => named.has(path));
  for (const [path, file] of wanted) {
    undecodedPictures.delete(path);
    try {
      const { width, height, data } = await pixelsOf(file);
      openedFiles.setPixels(path, width, height, new Uint8Array(data.buffer));
    } catch (error) {
      openedFiles.refusePicture(path, typeof error === "string" ? error : "the browser cannot read it");
    }
  }
  return wanted.map(([path]) => path);
}

/**
 * The right way up, and no larger than a slide needs.
 * @param {File} file
 */
async function pixelsOf(file) {
  const most = program.pictureLimits();
  if (file.size > most.bytes) throw `it is larger than the limit of ${most.bytes >> 20} MiB`;
  const bitmap = await createImageBitmap(file), canvas = document.createElement("canvas");
  const scale = Math.min(1, most.width / bitmap.width, most.height / bitmap.height);
  [canvas.width, canvas.height] = [bitmap.width, bitmap.height].map(side => Math.max(1, Math.round(side * scale)));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return context.getImageData(0, 0, canvas.width, canvas.height);
}
