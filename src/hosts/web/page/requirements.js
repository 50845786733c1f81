// What the program needs of the browser and of the site, tried one by one so that a fault has a name.

/** A WebAssembly module with nothing in it. Only a site's policy refuses that. */
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

/**
 * The contents of an element that packaging/join-page has filled with gzip in base 85.
 * @param {string} id
 */
function unpack(id) {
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
let programModule;

/**
 * Starts the program.
 * @returns {Promise<WebAssembly.Memory | LoadingState>} its memory, or why it cannot start
 */
async function loadProgram() {
  if (!("DecompressionStream" in globalThis)) return "old-browser";
  if (!("WebAssembly" in globalThis)) return "no-webassembly";
  if (!policyAllowsPage()) return "policy";
  let code;
  try {
    code = await unpack("program-data").arrayBuffer();
    programModule = await WebAssembly.compile(code);
    return (await wasm_bindgen({ module_or_path: programModule })).memory;
  } catch (error) {
    console.error(error);
    if (error instanceof RangeError) return "memory";
    return code ? "old-browser" : "damaged";
  }
}

/** The browser gives false pixels, so no picture can be checked and no frame waited for. */
class HiddenPixels extends Error {}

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
