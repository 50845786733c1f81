// Says why a call failed. A browser gives its own reason only to its developer tools.

import { gl } from "./context.js";
/** @import { PathCopy } from "./copy.js" */
/** @import { Watcher } from "./watcher.js" */

/** @param {number} value */
export function constantName(value) {
  for (const name in gl) if (gl[name] === value && /^[A-Z]/.test(name)) return name;
  return undefined;
}

/** @param {any} value */
export function valueText(value) {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  return Object(value) === value ? `a ${value.constructor?.name ?? "object"}`.replace(/^a (?=[AEIOo])/, "an ") : String(value);
}

/**
 * A call as a student would write it.
 * @param {string} name
 * @param {Arguments} args
 */
function callText(name, args) {
  const texts = args.map((value, at) => {
    if (at === 0 && /draw/i.test(name) && value === gl.TRIANGLES) return "gl.TRIANGLES";
    // Smaller numbers are more often counts.
    const constant = typeof value === "number" && value >= gl.BYTE && constantName(value);
    return constant ? `gl.${constant}` : valueText(value);
  });
  return `gl.${name}(${texts.join(", ")})`;
}

/**
 * @param {string} name
 * @param {Arguments} args
 * @param {number} error
 */
export function whyRefused(name, args, error) {
  /** @type {Record<number, string>} */
  const general = {
    [gl.INVALID_ENUM]: "One of its constants is not allowed in this call.",
    [gl.INVALID_VALUE]: "One of its numbers, or the length of its array, is not allowed.",
    [gl.INVALID_OPERATION]: "The call does not fit what is bound or in use now.",
    [gl.OUT_OF_MEMORY]: "There is not enough memory for it.",
  };
  return `${callText(name, args)} gave ${constantName(error)}\n${likelyCause(name, args) ?? general[error] ?? ""}`.trim();
}

/**
 * @param {string} name
 * @param {Arguments} args
 */
function likelyCause(name, args) {
  if (args.some(value => value === undefined)) return "One of its arguments is undefined. Look for a name that is spelled wrongly.";
  if (/^(draw|multiDraw|uniform)/.test(name) && !gl.getParameter(gl.CURRENT_PROGRAM)) return "No program is in use.";
  if (/^uniform/.test(name)) return "The location must be one of the program that is in use, and the call must fit the uniform's type.";
  if (/vertexAttrib/i.test(name) && args[0] === -1) return "Slot -1 means that the shader has no such attribute, or does not use it.";
  if (/^vertexAttribI?Pointer/.test(name) && !boundBuffer(gl.ARRAY_BUFFER)) return "No buffer is bound to gl.ARRAY_BUFFER. In WebGL, all vertices come from buffers.";
  if (/^buffer(Sub)?Data/.test(name) && !boundBuffer(args[0])) return "No buffer is bound to that target.";
  if (name === "bufferSubData") return `The data must fit in the buffer, which has ${bufferSize(args[0]).toLocaleString("en")} bytes.`;
  if (name === "bindBuffer") return "A buffer cannot be used after it is deleted, or for both indices and vertices.";
  return /draw/i.test(name) ? whyNoIndices(name, args) ?? whyNoVertices() : undefined;
}

/** @param {number} target */
function boundBuffer(target) {
  const binding = gl[`${constantName(target)}_BINDING`];
  return binding ? gl.getParameter(binding) : undefined;
}

/** @type {(target: number) => number} */
const bufferSize = target => gl.getBufferParameter(target, gl.BUFFER_SIZE);

/** @param {number} type */
const indexArray = type => ({ [gl.UNSIGNED_BYTE]: Uint8Array, [gl.UNSIGNED_SHORT]: Uint16Array, [gl.UNSIGNED_INT]: Uint32Array })[type];

/**
 * @param {string} name
 * @param {Arguments} args
 * @returns the count, the type and the offset of a draw's indices, if it has those
 */
function indicesOf(name, args) {
  if (name === "multiDrawElements") return [0, args[3], 0];
  return /^draw.*Elements/.test(name) ? args.slice(name === "drawRangeElements" ? 3 : 1) : undefined;
}

/**
 * @param {string} name
 * @param {Arguments} args
 */
function whyNoIndices(name, args) {
  const indices = indicesOf(name, args);
  if (!indices) return undefined;
  const [count, type, offset] = indices, each = indexArray(type)?.BYTES_PER_ELEMENT;
  if (!each) return "The type of indices is gl.UNSIGNED_BYTE, gl.UNSIGNED_SHORT or gl.UNSIGNED_INT.";
  if (!boundBuffer(gl.ELEMENT_ARRAY_BUFFER)) return "No buffer is bound to gl.ELEMENT_ARRAY_BUFFER.";
  if (offset % each !== 0) return `The offset is in bytes, so here it must be a multiple of ${each}.`;
  const [needed, size] = [offset + count * each, bufferSize(gl.ELEMENT_ARRAY_BUFFER)];
  return needed > size ? `It needs ${needed.toLocaleString("en")} bytes of indices, and the buffer has ${size.toLocaleString("en")}.` : undefined;
}

function whyNoVertices() {
  for (let slot = 0; slot < gl.getParameter(gl.MAX_VERTEX_ATTRIBS); slot++) {
    if (gl.getVertexAttrib(slot, gl.VERTEX_ATTRIB_ARRAY_ENABLED) && !gl.getVertexAttrib(slot, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING)) {
      return `Attribute ${slot} is enabled, and gl.vertexAttribPointer has not given it a buffer.`;
    }
  }
  return "Look at its arguments, and whether it reads past the end of a vertex buffer.";
}

/**
 * @param {PathCopy} copy
 * @param {WebGLShader} shader
 */
export function whyNotCompiled(copy, shader) {
  const stage = gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.VERTEX_SHADER ? "vertex" : "fragment";
  let log = logText(gl.getShaderInfoLog(shader));
  // If the shader stands in the file as it is, the compiler's lines become the file's.
  const [before, ...after] = copy.script.file.source.split(gl.getShaderSource(shader) || "\0");
  if (after.length > 0) log = log.replace(/^ERROR: 0:(\d+):/gm, (_, line) => `line ${before.split("\n").length + Number(line) - 1}:`);
  return `gl.compileShader failed for the ${stage} shader\n${log}`;
}

/** @param {WebGLProgram} program */
export const whyNotLinked = program => `gl.linkProgram failed\n${logText(gl.getProgramInfoLog(program))}`;

/** @param {string | null} log */
const logText = log => (log ?? "").replaceAll("\0", "").trim().slice(0, 2000);

/**
 * Notes what is no error to WebGL, but often the cause of a wrong picture.
 * @param {Watcher} watcher
 * @param {string} name
 * @param {Arguments} args
 * @param {unknown} result
 */
export function noteDoubts({ copy, hints, filledFrom }, name, args, result) {
  const hint = (/** @type {string} */ topic, /** @type {string} */ text) => hints.has(topic) || hints.set(topic, copy.withLine(text));
  if (name === "getUniformLocation" && !result) hint(args[1], `the shader has no uniform ${valueText(args[1])}, or does not use it.`);
  if (name === "bufferData" && Array.isArray(args[1])) {
    copy.fail("gl-error", `${callText(name, args)} stores nothing\nIt takes a typed array, such as new Float32Array(numbers).`);
  }
  if (name === "bufferData" && ArrayBuffer.isView(args[1])) filledFrom.set(boundBuffer(args[0]) ?? {}, args[1].constructor);
  if (/^uniform/.test(name) && args.some(value => value === undefined || Number.isNaN(value))) hint("number", `${callText(name, args)} has a value that is not a number.`);
  if (!/draw/i.test(name)) return;

  const type = indicesOf(name, args)?.[1], given = type && filledFrom.get(boundBuffer(gl.ELEMENT_ARRAY_BUFFER));
  if (given && given !== indexArray(type)) hint("indices", `the indices came from a ${given.name}, but the draw reads them as gl.${constantName(type)}.`);
  const program = gl.getParameter(gl.CURRENT_PROGRAM);
  for (const attribute of copy.isGivenProgram(program) ? ["position", "color"] : []) {
    const isEnabled = gl.getVertexAttrib(gl.getAttribLocation(program, attribute), gl.VERTEX_ATTRIB_ARRAY_ENABLED);
    if (!isEnabled) hint(attribute, `the array in scene.${attribute}Slot is not enabled.`);
  }
}
