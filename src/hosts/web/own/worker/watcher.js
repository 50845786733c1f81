// The context that a watched copy gets. It tells the inspector of each call, and looks for the one that fails.

import { asNumber, inC, interfaceOf, numberLocation } from "./c-calls.js";
import { gl, unguarded, webgl } from "./context.js";
import { Doubts } from "./doubts.js";
import { now, showLife } from "./editor.js";
import { extensionOf } from "./guards.js";
import { callText, whyRefused } from "./reasons.js";
/** @import * as program from "cuberace" */
/** @import { PathCopy } from "./copy.js" */

/** Asking for an error waits for the browser's GPU process, so at first only each function's first calls are checked. */
const CHECKED_CALLS = 8;
/** Finding a call's line is slow too. Later calls have the line of these, if those were all on one. */
const CALLS_WITH_LINES = 32;
const MOST_CALLS_BETWEEN_WAITS = 2048;
const CALLS_BETWEEN_STACK_CHECKS = 16;
const SPARE_STACK_FRAMES = 1000;

/**
 * A function that calls itself without end must run out of stack here. In the inspector, it would
 * leave that half changed.
 * @param {number} frames
 * @returns {number}
 */
const descend = frames => frames && descend(frames - 1) + 1;

export class Watcher {
  /** How often the path's present function has made each call. @type {Map<string, number>} */
  #calls = new Map();
  /** Whether a call has been made since the last look for errors. */
  #mayHaveError = false;
  #part = "";
  #startedAt = 0;

  /**
   * @param {PathCopy} copy
   * @param {program.CallInspector} inspector
   * @param {boolean} checksEveryCall
   */
  constructor(copy, inspector, checksEveryCall) {
    this.copy = copy;
    this.inspector = inspector;
    this.doubts = new Doubts(copy);
    this.checksEveryCall = checksEveryCall;
    /** @type {Record<string, unknown>} */
    const members = {};
    for (const name in gl) members[name] = typeof gl[name] === "function" ? this.#watched(name) : gl[name];
    this.context = /** @type {Context} */ (members);
    members.getExtension = (/** @type {string} */ name) => extensionOf(this.context, name);
    this.doubts.watchNames("gl", members);
  }

  /** @param {string} part the path's function that is about to run */
  start(part) {
    this.#part = part;
    this.#startedAt = now();
    this.#calls.clear();
  }

  /** @param {string} name */
  #watched(name) {
    const [cName, toC] = inC(name);
    let number = -1, line = 0, hasOneLine = true;
    return (/** @type {Arguments} */ ...args) => {
      const calls = (this.#calls.get(name) ?? 0) + 1;
      this.#calls.set(name, calls);
      if (calls > CHECKED_CALLS && ((calls & (calls - 1)) === 0 || calls % MOST_CALLS_BETWEEN_WAITS === 0)) this.#endIfLate();
      if (calls <= CALLS_WITH_LINES) {
        const last = line;
        line = this.copy.lineOf(new Error());
        hasOneLine = calls === 1 || (hasOneLine && line === last);
      } else if (!hasOneLine) {
        line = 0;
      }
      if (calls <= CALLS_WITH_LINES || calls % CALLS_BETWEEN_STACK_CHECKS === 0) descend(SPARE_STACK_FRAMES);
      if (number < 0) number = this.inspector.numberOf(cName);
      const call = toC(args), refusal = this.inspector.before(number, line, /** @type {any} */ (call.args), call.pointers ?? 0, call.data);
      if (refusal) this.copy.failAs("gl-error", refusal);
      const isChecked = this.#isChecked(calls), result = gl[name](...args);
      if (isChecked) this.#check(name, args, () => this.inspector.whyError(number, line));
      if (name === "linkProgram") this.inspector.linked(asNumber(args[0]), JSON.stringify(interfaceOf(gl, args[0])));
      if (name === "getUniformLocation") this.inspector.located(asNumber(args[0]), `${args[1]}`, numberLocation(args[0], args[1], result), line);
      return result;
    };
  }

  /** @param {number} calls of one function, with the one that is about to be made */
  #isChecked(calls) {
    const isChecked = calls <= CHECKED_CALLS || this.checksEveryCall;
    // An earlier call's error is left to the engine, which then has every call checked.
    if (isChecked && this.#mayHaveError && unguarded.getError()) webgl.refuse();
    this.#mayHaveError = !isChecked;
    return isChecked;
  }

  /**
   * @param {string} name
   * @param {Arguments} args
   * @param {() => string | undefined} knownCause
   */
  #check(name, args, knownCause) {
    const error = unguarded.getError();
    if (error) this.copy.failAs("gl-error", [knownCause(), this.copy.withLine(whyRefused(name, args, error))].filter(Boolean).join("\n"));
    if (name === "bufferData" && Array.isArray(args[1])) {
      this.copy.fail("gl-error", `${callText(name, args)} stores nothing\nIt takes a typed array, such as new Float32Array(numbers).`);
    }
    if (/^uniform/.test(name) && args.some(value => value === undefined || Number.isNaN(value))) {
      this.doubts.noteValue(`${callText(name, args)} has a value that is not a number.`);
    }
    // Another copy has shown that this function ends.
    if (this.checksEveryCall) showLife(now());
  }

  /**
   * A loop that makes calls can be ended from within, and so its line is known. Without the wait, it
   * could queue minutes of draws in its few seconds.
   */
  #endIfLate() {
    unguarded.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    const { copy } = this;
    if (!this.checksEveryCall && now() - this.#startedAt > 1000 * copy.seconds) {
      copy.fail("never-ends", `${this.#part} was still here after ${copy.seconds} seconds\nLook for a loop that has no end.`);
    }
  }
}
