// One copy of a path, with variables, GL state and a scene of its own. src/hosts/web/own/path.rs is the other side.

import { numberOurs } from "./c-calls.js";
import { gl, setRunning, webgl } from "./context.js";
import { tellEditor } from "./editor.js";
import { valueText } from "./reasons.js";
import { PathState } from "./state.js";
import { Watcher } from "./watcher.js";
/** @import * as program from "cuberace" */

/** @typedef {(gl: Context, scene: object) => unknown} PathFunction */

export class PathCopy {
  state = new PathState();
  /** The first one ends the copy. @type {Mistake | undefined} */
  #mistake;
  /** @type {Watcher | undefined} */
  #watcher;
  /** Names that were added one by one would be slower to look up. @type {Record<string, unknown>} */
  #scene = {
    vertexCount: 0, positions: null, colors: null, normals: null, texcoords: null, indexCount: 0, indices: null,
    objectCount: 0, translations: null, batch: 0, objectsMove: false, verticesMove: false,
    program: null, translationLocation: null, positionSlot: 0, colorSlot: 0, normalSlot: 0, texcoordSlot: 0,
    camera: null, projection: null, view: null, light: null,
  };
  /** The scene's arrays, whatever the path has put in their place. @type {Map<string, Float32Array | Uint32Array>} */
  #arrays = new Map();
  /** Those that move, a frame later. @type {Map<string, Float32Array>} */
  #later = new Map();
  #showsLater = false;
  /** @type {Record<string, PathFunction>} */
  #functions = {};
  #isSetUp = false;
  #lineCount;

  /**
   * @param {PathScript} script
   * @param {number} objects
   * @param {number} seconds how long one of its functions may take
   */
  constructor(script, objects, seconds) {
    this.script = script;
    this.objects = objects;
    this.seconds = seconds;
    this.#lineCount = script.file.source.split("\n").length;
  }

  /**
   * @param {program.CallInspector} inspector
   * @param {boolean} checksEveryCall
   */
  watch(inspector, checksEveryCall) {
    this.#watcher = new Watcher(this, inspector, checksEveryCall);
    this.#watcher.doubts.watchNames("scene", this.#scene);
  }

  /** Which of its file's two texts in the worker's script it runs. */
  get #text() {
    return this.#watcher ? this.script.watched : this.script.timed;
  }

  /** Runs the code outside the functions. */
  load() {
    const { known } = this.script.file;
    if (known && this.objects >= known.objects) return void (this.#mistake = known.mistake);
    this.#announce("the code outside the functions");
    try {
      for (const [name, found] of Object.entries(this.#text.run())) {
        if (typeof found !== "function") this.fail("does-not-compile", `there is no function ${name}\nA path has the functions setUp(gl, scene) and drawFrame(gl, scene).`);
        if (found.constructor !== Function) this.fail("does-not-compile", `${name} must be a plain function, without async or *`);
        this.#functions[name] = /** @type {PathFunction} */ (found);
      }
    } catch (error) {
      this.#noteThrown(error);
    }
    tellEditor({ kind: "turn", turn: null });
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  give(name, value) {
    this.#scene[name] = value;
  }

  /**
   * An array stays the same object, so a path may keep it.
   * @param {string} name
   * @param {Float32Array | Uint32Array} values in the program's memory
   */
  giveArray(name, values) {
    if (this.#arrays.has(name)) this.#arrays.get(name)?.set(values);
    else this.#arrays.set(name, (this.#scene[name] = values.slice()));
  }

  /**
   * @param {string} name
   * @param {Float32Array} values in the program's memory
   */
  giveLater(name, values) {
    this.#later.set(name, values.slice());
  }

  /** Shows the other moment. Nothing is copied, because this runs between timed frames. */
  moveScene() {
    this.#showsLater = !this.#showsLater;
    for (const name of this.#later.keys()) this.#scene[name] = (this.#showsLater ? this.#later : this.#arrays).get(name);
  }

  /**
   * @param {number} program
   * @param {number} translationLocation
   */
  enter(program, translationLocation) {
    const ours = { program: webgl.objects[program], translationLocation: webgl.uniforms[translationLocation + 1] };
    Object.assign(this.#scene, ours);
    if (ours.program && ours.translationLocation) numberOurs([ours.program, program], [ours.translationLocation, translationLocation]);
    this.state.enter();
    this.#announce(this.#isSetUp ? "drawFrame" : "setUp");
  }

  setUp() {
    this.#call(this.#functions.setUp);
    this.#isSetUp = true;
  }

  drawFrame() {
    this.#call(this.#functions.drawFrame);
  }

  leave() {
    if (this.#showsLater) this.moveScene();
    this.state.leave();
    tellEditor({ kind: "turn", turn: null });
  }

  mistakeAsJson() {
    return JSON.stringify(this.#mistake);
  }

  doubt() {
    return this.#watcher?.doubts.first();
  }

  unload() {
    this.state.deleteObjects();
    this.#watcher?.inspector.free();
  }

  /**
   * Ends the path's function, on the line where it is now.
   * @param {Mistake["verdict"]} verdict
   * @param {string} reason
   * @returns {never}
   */
  fail(verdict, reason) {
    return this.failAs(verdict, this.withLine(reason));
  }

  /**
   * The same, for a reason that has its line. The mistake stands even if the path catches what is thrown.
   * @param {Mistake["verdict"]} verdict
   * @param {string} reason
   * @returns {never}
   */
  failAs(verdict, reason) {
    this.#note(verdict, reason);
    // The other cases need not wait for it again.
    if (verdict === "never-ends" && this.#mistake) this.script.file.known = { mistake: this.#mistake, objects: this.objects };
    throw new Error(reason);
  }

  /**
   * Puts the path's innermost line before a sentence, if a stack has one.
   * @param {string} text
   * @param {{ stack?: string }} [where]
   */
  withLine(text, where = new Error()) {
    const line = this.lineOf(where);
    return line ? `line ${line}: ${text}` : text;
  }

  /**
   * The path's innermost line in a stack, or 0.
   * @param {{ stack?: string }} where
   */
  lineOf({ stack }) {
    const lines = [...stack?.matchAll(/blob:.*:(\d+):\d+/g) ?? []].map(([, line]) => Number(line) - this.#text.firstLine + 1);
    return lines.find(line => line >= 1 && line <= this.#lineCount) ?? 0;
  }

  /** @param {PathFunction} pathFunction */
  #call(pathFunction) {
    if (this.#mistake) return;
    this.#watcher?.start(this.#isSetUp ? "drawFrame" : "setUp");
    setRunning(this);
    try {
      pathFunction(this.#watcher?.context ?? gl, this.#scene);
    } catch (error) {
      this.#noteThrown(error);
    }
    setRunning(null);
  }

  /** @param {unknown} error */
  #noteThrown(error) {
    const reason = error instanceof Error ? this.withLine(`${error}`, error) : `it threw ${valueText(error)}`;
    this.#note("crashed", reason.slice(0, 2000));
  }

  /**
   * @param {Mistake["verdict"]} verdict
   * @param {string} reason
   */
  #note(verdict, reason) {
    const doubt = verdict !== "never-ends" && this.doubt();
    this.#mistake ??= { verdict, reason: doubt ? `${doubt}\n${reason}` : reason };
  }

  /** @param {PathTurn["part"]} part */
  #announce(part) {
    tellEditor({ kind: "turn", turn: { file: this.script.number, part, objects: this.objects, seconds: this.seconds } });
  }
}
