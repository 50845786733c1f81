// Keeps one copy's GL state and objects apart from those of every other case.

import { gl, unguarded } from "./context.js";

const { ONE, ZERO, FUNC_ADD, LESS, BACK, CCW } = self.WebGLRenderingContext ?? {};
/** WebGL 1 has this number only in its extension. */
const VERTEX_ARRAY_BINDING = 0x85b5;
const BUFFER_TARGETS = ["ARRAY_BUFFER", "COPY_READ_BUFFER", "COPY_WRITE_BUFFER", "PIXEL_PACK_BUFFER", "PIXEL_UNPACK_BUFFER", "TRANSFORM_FEEDBACK_BUFFER", "UNIFORM_BUFFER"];

/**
 * The calls that set state, each with the call that undoes it. cuberace sets what its scene needs
 * before every frame, so GL's first values will do. Two calls set the same thing if one call undoes both.
 * @type {Record<string, (args: Arguments) => [string, ...Arguments]>}
 */
export const SETTINGS = {
  enable: ([what]) => ["disable", what],
  disable: ([what]) => ["disable", what],
  blendColor: () => ["blendColor", 0, 0, 0, 0],
  blendEquation: () => ["blendEquation", FUNC_ADD],
  blendEquationSeparate: () => ["blendEquation", FUNC_ADD],
  blendFunc: () => ["blendFunc", ONE, ZERO],
  blendFuncSeparate: () => ["blendFunc", ONE, ZERO],
  colorMask: () => ["colorMask", true, true, true, true],
  cullFace: () => ["cullFace", BACK],
  depthFunc: () => ["depthFunc", LESS],
  depthMask: () => ["depthMask", true],
  frontFace: () => ["frontFace", CCW],
  lineWidth: () => ["lineWidth", 1],
  polygonOffset: () => ["polygonOffset", 0, 0],
  bindBufferBase: ([target, index]) => ["bindBufferBase", target, index, null],
  bindBufferRange: ([target, index]) => ["bindBufferBase", target, index, null],
};

/** @typedef {{ program: WebGLProgram | null, array: unknown, buffers: [number, WebGLBuffer | null][] }} Bindings */

/** @returns {Bindings} */
function readBindings() {
  return {
    program: gl.getParameter(gl.CURRENT_PROGRAM),
    array: gl.getParameter(VERTEX_ARRAY_BINDING),
    buffers: BUFFER_TARGETS.filter(name => name in gl).map(name => [gl[name], gl.getParameter(gl[`${name}_BINDING`])]),
  };
}

/** @param {Bindings} bindings */
function bindAll({ program, array, buffers }) {
  gl.useProgram(program);
  unguarded.bindVertexArray(array);
  for (const [target, buffer] of buffers) gl.bindBuffer(target, buffer);
}

export class PathState {
  /** The path's objects, each with the call that deletes it. @type {Map<object, string>} */
  made = new Map();
  /** What the path has in place of the context's first vertex array. @type {object} */
  ownArray = unguarded.createVertexArray();
  /** A bit for each attribute that the path has given a constant value. */
  constantSlots = 0;
  /** @type {[number, Float32Array][]} */
  #constants = [];
  /** The last call for each piece of state, by the call that undoes it. @type {Map<string, [string, Arguments]>} */
  #settings = new Map();
  /** Whoever's bindings are not in force now. @type {Bindings | undefined} */
  #setAside;
  /** Textbooks keep things on the context, as in `gl.program = program`. */
  #properties = {};

  /**
   * @param {object | null} object
   * @param {string} madeBy
   */
  own(object, madeBy) {
    if (object) this.made.set(object, madeBy.replace("create", "delete"));
    return object;
  }

  /** @param {object} object */
  noteDeleted(object) {
    if (!this.made.has(object)) return;
    // It stays the path's own, since deleting twice is no error.
    this.made.set(object, "");
    if (!gl.getParameter(VERTEX_ARRAY_BINDING)) unguarded.bindVertexArray(this.ownArray);
    for (const [key, [, args]] of this.#settings) if (args.includes(object)) this.#settings.delete(key);
  }

  /**
   * @param {string} name
   * @param {Arguments} args
   */
  set(name, args) {
    unguarded[name](...args);
    this.#settings.set(SETTINGS[name](args).join(), [name, args]);
  }

  enter() {
    const ours = readBindings();
    for (const [name, args] of this.#settings.values()) unguarded[name](...args);
    for (const [slot, value] of this.#constants) unguarded.vertexAttrib4fv(slot, value);
    bindAll(this.#setAside ?? { ...ours, array: this.ownArray });
    this.#setAside = ours;
    Object.assign(gl, this.#properties);
  }

  leave() {
    this.#properties = { ...gl };
    for (const name of Object.keys(gl)) delete gl[name];
    const theirs = readBindings();
    for (const [setter, args] of this.#settings.values()) {
      const [name, ...first] = SETTINGS[setter](args);
      unguarded[name](...first);
    }
    const slots = [...Array(32).keys()].filter(slot => this.constantSlots & (1 << slot));
    this.#constants = slots.map(slot => [slot, gl.getVertexAttrib(slot, gl.CURRENT_VERTEX_ATTRIB)]);
    for (const slot of slots) unguarded.vertexAttrib4f(slot, 0, 0, 0, 1);
    if (this.#setAside) bindAll(this.#setAside);
    this.#setAside = theirs;
  }

  deleteObjects() {
    for (const [object, deletedBy] of this.made) if (deletedBy) unguarded[deletedBy](object);
    unguarded.deleteVertexArray(this.ownArray);
  }
}
