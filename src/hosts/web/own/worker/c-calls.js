// Turns WebGL's calls into C's, which the inspector follows for both languages.

/**
 * @typedef {object} CCall
 * @property {number[]} args
 * @property {number} [pointers] a bit for each argument that is an offset into the data
 * @property {Uint8Array} [data]
 */

/** A number for each GL object and location, as C has. @type {WeakMap<object, number>} */
const numbers = new WeakMap();
/** WebGL gives a new object each time that it is asked for one location. @type {Map<string, number>} */
const locations = new Map();
/** Those of cuberace's own program and uniform are smaller. */
let lastNumber = 1 << 24;

/** @param {any} value */
export function asNumber(value) {
  if (!(value instanceof Object)) return Number(value) || 0;
  if (!numbers.has(value)) numbers.set(value, ++lastNumber);
  return numbers.get(value) ?? 0;
}

/**
 * Gives a location its number.
 * @param {WebGLProgram} program
 * @param {string} name
 * @param {WebGLUniformLocation | null} location
 */
export function numberLocation(program, name, location) {
  if (!location) return -1;
  const key = `${asNumber(program)} ${name}`, number = locations.get(key) ?? asNumber(location);
  locations.set(key, number);
  numbers.set(location, number);
  return number;
}

/**
 * cuberace's program and its uniform have numbers already.
 * @param {[WebGLProgram, number]} program
 * @param {[WebGLUniformLocation, number]} translation
 */
export function numberOurs(program, translation) {
  numbers.set(...program).set(...translation);
  locations.set(`${program[1]} translation`, translation[1]);
}

/**
 * The bytes of an array that a call takes, which in WebGL 2 may be a part of it.
 * @param {Arguments} args the array, its first element and their number
 */
function bytesOf([data, first = 0, length = 0]) {
  const each = data?.BYTES_PER_ELEMENT ?? 1;
  const all = ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data instanceof ArrayBuffer ? data : new ArrayBuffer(0));
  return all.subarray(first * each, length ? (first + length) * each : undefined);
}

/**
 * @param {Arguments} args a list of numbers, its first element and their number
 * @returns {number[]}
 */
const partOf = ([list, first = 0, length = 0]) => Array.prototype.slice.call(list ?? [], first, length ? first + length : undefined);

/** @param {unknown} location */
const asLocation = location => (location ? asNumber(location) : -1);

/**
 * The data of a multi-draw's two lists, and how many draws both have.
 * @param {Arguments[]} lists each as `partOf` takes it
 */
function twoLists(...lists) {
  const parts = lists.map(list => (list[2] ? partOf(list) : [])), draws = Math.min(...parts.map(part => part.length));
  return { draws, data: bytesOf([Int32Array.from(parts.flatMap(part => part.slice(0, draws)))]) };
}

/** @type {Record<string, (args: Arguments) => CCall>} */
const WITH_DATA = {
  bufferData([target, source, usage, ...part]) {
    if (!(source instanceof Object)) return { args: [target, source, 0, usage].map(asNumber) };
    const data = bytesOf([source, ...part]);
    return { args: [target, data.length, 0, usage].map(asNumber), pointers: 0b100, data };
  },
  bufferSubData([target, offset, ...source]) {
    const data = bytesOf(source);
    return { args: [target, offset, data.length, 0].map(asNumber), pointers: 0b1000, data };
  },
  multiDrawArrays([primitive, firsts, firstsAt, counts, countsAt, wanted]) {
    const { draws, data } = twoLists([firsts, firstsAt, wanted], [counts, countsAt, wanted]);
    return { args: [asNumber(primitive), 0, 4 * draws, draws], pointers: 0b110, data };
  },
  multiDrawElements([primitive, counts, countsAt, type, offsets, offsetsAt, wanted]) {
    const { draws, data } = twoLists([counts, countsAt, wanted], [offsets, offsetsAt, wanted]);
    return { args: [asNumber(primitive), 0, asNumber(type), 4 * draws, draws], pointers: 0b1010, data };
  },
};

/**
 * A function's name in C, and what makes its arguments into C's.
 * @param {string} name
 * @returns {[string, (args: Arguments) => CCall]}
 */
export function inC(name) {
  const cName = `gl${name[0].toUpperCase()}${name.slice(1)}`;
  if (Object.hasOwn(WITH_DATA, name)) return [cName, WITH_DATA[name]];
  if (/^delete(Buffer|VertexArray)$/.test(name)) {
    return [`${cName}s`, ([object]) => ({ args: [object ? 1 : 0, 0], pointers: 0b10, data: bytesOf([Uint32Array.of(asNumber(object))]) })];
  }
  if (/^vertexAttrib\dfv$/.test(name)) {
    return [cName, ([slot, values]) => ({ args: [asNumber(slot), 0], pointers: 0b10, data: bytesOf([Float32Array.from(partOf([values, 0, 4]))]) })];
  }
  const [, isMatrix, columns, rows, type] = name.match(/^uniform(Matrix)?(\d)(?:x(\d))?(f|i|ui)v$/) ?? [];
  if (type) {
    const each = Number(columns) * Number(isMatrix ? rows ?? columns : 1);
    return [cName, ([location, ...others]) => {
      const transpose = others.splice(0, isMatrix ? 1 : 0).map(asNumber), values = partOf(others);
      const data = bytesOf([type === "f" ? new Float32Array(values) : new Int32Array(values)]);
      return { args: [asLocation(location), values.length / each, ...transpose, 0], pointers: 0b100 << transpose.length, data };
    }];
  }
  if (/^uniform\d/.test(name)) return [cName, ([location, ...values]) => ({ args: [asLocation(location), ...values.map(Number)] })];
  return [cName, args => ({ args: args.map(asNumber) })];
}

/**
 * What a linked program reads, as `gl::ProgramInterface`.
 * @param {Context} gl
 * @param {WebGLProgram} program
 */
export function interfaceOf(gl, program) {
  /** @type {(count: number, get: string, locate: (name: string) => number) => object[]} */
  const variables = (count, get, locate) => Array.from({ length: gl.getProgramParameter(program, count) }, (_, at) => {
    const { name, type, size } = gl[get](program, at), location = locate(name);
    return { name, kind: type, length: size, location: location < 0 ? null : location };
  });
  return {
    attributes: variables(gl.ACTIVE_ATTRIBUTES, "getActiveAttrib", name => gl.getAttribLocation(program, name)),
    uniforms: variables(gl.ACTIVE_UNIFORMS, "getActiveUniform", name => numberLocation(program, name, gl.getUniformLocation(program, name))),
  };
}
