// What is no error to JavaScript or to WebGL, but is often the cause of one, or of a wrong picture.

import * as program from "cuberace";
/** @import { PathCopy } from "./copy.js" */

export class Doubts {
  /** By the name that does not exist. @type {Map<string, { text: string, stands: () => boolean }>} */
  #names = new Map();
  /** @type {string | undefined} */
  #value;

  /** @param {PathCopy} copy */
  constructor(copy) {
    this.copy = copy;
  }

  /**
   * Notes each name that is read from an object and is not there.
   * @param {string} objectName
   * @param {object} object
   */
  watchNames(objectName, object) {
    const known = Object.keys(object);
    Object.setPrototypeOf(object, new Proxy({}, {
      get: (plain, name) => {
        if (typeof name === "symbol" || name in plain) return Reflect.get(plain, name);
        const whole = `${objectName}.${name}`;
        if (this.#names.has(whole) || ["then", "toJSON"].includes(name)) return undefined;
        const nearest = program.nearestName(name, known), advice = nearest ? ` Did you mean ${objectName}.${nearest}?` : "";
        // Textbooks look for a name, and then put it there themselves.
        this.#names.set(whole, { text: this.copy.withLine(`there is no ${whole}.${advice}`), stands: () => !Object.hasOwn(object, name) });
        return undefined;
      },
    }));
  }

  /** @param {string} text says that a call was given something that is not a number */
  noteValue(text) {
    this.#value ??= this.copy.withLine(text);
  }

  first() {
    return [...this.#names.values()].find(doubt => doubt.stands())?.text ?? this.#value;
  }
}
