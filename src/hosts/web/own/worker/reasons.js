// Says why a call failed. A browser gives its own reason only to its developer tools.

import * as program from "cuberace";
import { gl } from "./context.js";
/** @import { PathCopy } from "./copy.js" */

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
export function callText(name, args) {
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
  return `${callText(name, args)} gave ${constantName(error)}\n${(error !== gl.INVALID_ENUM || args.includes(undefined)) && likelyCause(name, args) || general[error] || ""}`.trim();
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
  if (/^vertexAttribI?Pointer/.test(name)) return "A size is 1 to 4. The stride and the offset are in bytes, and must be multiples of the type's size.";
  return /Elements/.test(name) ? "The offset is in bytes, and must be a multiple of the size of one index." : undefined;
}

/** @param {number} target */
function boundBuffer(target) {
  const binding = gl[`${constantName(target)}_BINDING`];
  return binding ? gl.getParameter(binding) : undefined;
}

/** @type {(target: number) => number} */
const bufferSize = target => gl.getBufferParameter(target, gl.BUFFER_SIZE);

/**
 * @param {PathCopy} copy
 * @param {WebGLShader} shader
 */
export function whyNotCompiled(copy, shader) {
  const stage = gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.VERTEX_SHADER ? "vertex" : "fragment";
  const log = program.withFileLines(logText(gl.getShaderInfoLog(shader)), gl.getShaderSource(shader) ?? "", copy.script.file.source);
  return `gl.compileShader failed for the ${stage} shader\n${log}`;
}

/** @param {WebGLProgram} linked */
export const whyNotLinked = linked => `gl.linkProgram failed\n${logText(gl.getProgramInfoLog(linked))}`;

/** @param {string | null} log */
const logText = log => (log ?? "").replaceAll("\0", "").trim().slice(0, 2000);
