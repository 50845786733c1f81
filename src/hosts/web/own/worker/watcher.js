// The context that a watched copy gets. It counts each call, and looks for the one that fails.

import { gl, unguarded, webgl } from "./context.js";
import { now, showLife } from "./editor.js";
import { extensionOf } from "./guards.js";
import { noteDoubts, whyRefused } from "./reasons.js";
/** @import * as program from "cuberace" */
/** @import { PathCopy } from "./copy.js" */

/** Asking for an error waits for the browser's GPU process, so at first only each function's first calls are checked. */
const CHECKED_CALLS = 8;
const NUMBERS_IN_A_FLUSH = 1 << 14;
const MOST_CALLS_BETWEEN_WAITS = 2048;

/** A number for each GL object, as C has. @type {WeakMap<object, number>} */
const objectNumbers = new WeakMap();
let objectsNumbered = 0;

/** @param {any} value */
function asNumber(value) {
  if (!(value instanceof Object)) return Number(value) || 0;
  if (!objectNumbers.has(value)) objectNumbers.set(value, ++objectsNumbered);
  return objectNumbers.get(value) ?? 0;
}

/**
 * The bytes of an array that a call takes, which in WebGL 2 may be a part of it.
 * @param {Arguments} args the array, its first element and their number
 */
function bytesOf([data, first = 0, length = 0]) {
  const each = data?.BYTES_PER_ELEMENT ?? 1;
  return length * each || (data?.byteLength ?? 0) - first * each;
}

/**
 * What makes a call's arguments into the numbers that `CallCounter` takes.
 * @param {string} name
 * @returns {(args: Arguments) => number[]}
 */
function numbersFor(name) {
  const [, isMatrix, columns, rows] = name.match(/^uniform(Matrix)?(\d)(?:x(\d))?\w+v$/) ?? [];
  if (columns) {
    const each = Number(columns) * Number(isMatrix ? rows ?? columns : 1), at = isMatrix ? 2 : 1;
    return args => [0, (args[at + 2] || args[at].length - (args[at + 1] ?? 0)) / each];
  }
  if (/^uniform\d/.test(name)) return () => [];
  if (name === "bufferData") return ([target, data, , ...part]) => (data instanceof Object ? [target, bytesOf([data, ...part]), 1] : [target, data, 0]);
  if (name === "bufferSubData") return ([target, , ...data]) => [target, 0, bytesOf(data)];
  if (name === "multiDrawArrays") return ([primitive, , , counts, first, draws]) => [primitive, ...counts.slice(first, first + draws)];
  if (name === "multiDrawElements") return ([primitive, counts, first, , , , draws]) => [primitive, ...counts.slice(first, first + draws)];
  return args => args.map(asNumber);
}

export class Watcher {
  /** Sentences that may explain a wrong picture, by their topic. @type {Map<string, string>} */
  hints = new Map();
  /** The typed array that each buffer was filled from. @type {WeakMap<object, Function>} */
  filledFrom = new WeakMap();
  /** @type {number[]} */
  #numbers = [];
  /** How often the path's present function has made each call. @type {Map<string, number>} */
  #calls = new Map();
  /** Whether a call has been made since the last look for errors. */
  #mayHaveError = false;
  #part = "";
  #startedAt = 0;

  /**
   * @param {PathCopy} copy
   * @param {program.CallCounter} counter
   * @param {boolean} checksEveryCall
   */
  constructor(copy, counter, checksEveryCall) {
    this.copy = copy;
    this.counter = counter;
    this.checksEveryCall = checksEveryCall;
    /** @type {Record<string, unknown>} */
    const members = {};
    for (const name in gl) members[name] = typeof gl[name] === "function" ? this.#watched(name) : gl[name];
    this.context = /** @type {Context} */ (members);
    members.getExtension = (/** @type {string} */ name) => extensionOf(this.context, name);
  }

  /** @param {string} part the path's function that is about to run */
  start(part) {
    this.#part = part;
    this.#startedAt = now();
    this.#calls.clear();
  }

  flush() {
    this.counter.count(Int32Array.from(this.#numbers));
    this.#numbers.length = 0;
  }

  /** @param {string} name */
  #watched(name) {
    /** @type {{ number: number, numbersOf: (args: Arguments) => number[] } | undefined} */
    let counted;
    return (/** @type {Arguments} */ ...args) => {
      const calls = (this.#calls.get(name) ?? 0) + 1;
      this.#calls.set(name, calls);
      if (calls > CHECKED_CALLS && ((calls & (calls - 1)) === 0 || calls % MOST_CALLS_BETWEEN_WAITS === 0)) this.#endIfLate();
      const isChecked = this.#isChecked(calls), result = gl[name](...args);
      if (isChecked) this.#check(name, args, result);
      counted ??= { number: this.counter.numberOf(`gl${name[0].toUpperCase()}${name.slice(1)}`), numbersOf: numbersFor(name) };
      const numbers = counted.numbersOf(args);
      this.#numbers.push(counted.number, numbers.length);
      for (const number of numbers) this.#numbers.push(number);
      if (this.#numbers.length > NUMBERS_IN_A_FLUSH) this.flush();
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
   * @param {unknown} result
   */
  #check(name, args, result) {
    const error = unguarded.getError();
    if (error) this.copy.fail("gl-error", whyRefused(name, args, error));
    noteDoubts(this, name, args, result);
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
