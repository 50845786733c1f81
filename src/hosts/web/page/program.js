// Starts the program. What it needs of the browser and of the site is tried piece by piece, so that
// a fault has a name.

import * as program from "cuberace";
import { element } from "./dom.js";

/** A WebAssembly module with nothing in it. Only a site's policy refuses that. */
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

/**
 * The contents of an element that packaging/join-page has filled with gzip in base 85.
 * @param {string} id
 */
export function unpack(id) {
  const digits = new Int8Array(256).fill(-1);
  for (let code = 33, digit = 0; code < 127; code++) {
    if (!`"$&'<>\\{}`.includes(String.fromCharCode(code))) digits[code] = digit++;
  }
  const text = new TextEncoder().encode(element(id).textContent), length = Number(element(id).dataset.bytes);
  const words = new DataView(new ArrayBuffer(length + 3));
  for (let from = 0, to = 0, word = 0, count = 0; from < text.length && to < length; from++) {
    const digit = digits[text[from]];
    // A site or a mail program may have broken the line.
    if (digit < 0) continue;
    word = (Math.imul(word, 85) + digit) | 0;
    if (++count < 5) continue;
    words.setInt32(to, word);
    to += 4;
    word = count = 0;
  }
  const bytes = new Uint8Array(words.buffer, 0, length);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** Whether the site's Content Security Policy lets the page have its WebAssembly, reports and style. */
function policyAllowsPage() {
  try {
    new WebAssembly.Module(EMPTY_MODULE);
    new DOMParser().parseFromString("", "text/html");
  } catch {
    return false;
  }
  return getComputedStyle(document.documentElement).getPropertyValue("--page") !== "";
}

/** The compiled program, which the editor's worker runs too. @type {WebAssembly.Module} */
export let programModule;
/** @type {WebAssembly.Memory} */
export let programMemory;
/** The models and lessons that the visitor has opened. @type {program.OpenedFiles} */
export let openedFiles;

/**
 * Starts the program.
 * @returns {Promise<LoadingState | undefined>} why it cannot start
 */
export async function loadProgram() {
  if (!("DecompressionStream" in globalThis)) return "old-browser";
  if (!("WebAssembly" in globalThis)) return "no-webassembly";
  if (!policyAllowsPage()) return "policy";
  let code;
  try {
    code = await unpack("program-data").arrayBuffer();
    programModule = await WebAssembly.compile(code);
    programMemory = (await program.default({ module_or_path: programModule })).memory;
    openedFiles = new program.OpenedFiles();
    return undefined;
  } catch (error) {
    console.error(error);
    if (error instanceof RangeError) return "memory";
    return code ? "old-browser" : "damaged";
  }
}
