// WebGL with the C signatures of OpenGL: objects go by number, and pointers are addresses in the
// program's memory. build.rs binds each method that has a GL function's name. The other GL
// functions call refuse().

const CONTEXT_LOST = 0x0507;

/** What WebGL 1 needs for the modes that WebGL 2 runs. */
const WEBGL_1_EXTENSIONS = ["ANGLE_instanced_arrays", "OES_element_index_uint", "OES_vertex_array_object"];

export class WebGl {
  constructor(gl, memory) {
    this.gl = gl;
    this.memory = memory;
    this.floats = new Float32Array(memory.buffer);
    // By number. 0 is no object, as in GL.
    this.objects = [null];
    this.freeNumbers = [];
    // By location plus one, because GL ignores location -1 as WebGL ignores null.
    this.uniforms = [null];
    this.refused = false;
    this.pixel = new Uint8Array(4);
    // Both are null on WebGL 2, which has the calls itself.
    this.instancing = gl.getExtension("ANGLE_instanced_arrays");
    this.vertexArrays = gl.getExtension("OES_vertex_array_object");
    this.multiDraw = gl.getExtension("WEBGL_multi_draw");
  }

  isLost() {
    return this.gl.isContextLost();
  }

  /** The vendor, the renderer and the version. Most browsers hide the first two behind an extension. */
  strings() {
    const gl = this.gl;
    const names = gl.getParameter(gl.RENDERER) === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
    const keys = names ? [names.UNMASKED_VENDOR_WEBGL, names.UNMASKED_RENDERER_WEBGL] : [gl.VENDOR, gl.RENDERER];
    return [...keys, gl.VERSION].map(key => gl.getParameter(key) ?? "");
  }

  /** Switches the extensions on, and lists those that there are. */
  extensions() {
    return [...WEBGL_1_EXTENSIONS, "WEBGL_multi_draw"].filter(name => this.gl.getExtension(name)).join(" ");
  }

  refuse() {
    this.refused = true;
  }

  // Memory and names

  bytesAt(address, length) {
    return new Uint8Array(this.memory.buffer, address, length);
  }

  integersAt(address, length) {
    return new Int32Array(this.memory.buffer, address, length);
  }

  floatsAt(address, length) {
    return new Float32Array(this.memory.buffer, address, length);
  }

  /** Without a length, it reads up to a zero byte. */
  textAt(address, length = this.bytesAt(address).indexOf(0)) {
    return new TextDecoder().decode(this.bytesAt(address, length));
  }

  writeLog(log, room, length, address) {
    this.integersAt(length)[0] = new TextEncoder().encodeInto(log ?? "", this.bytesAt(address, room)).written;
  }

  add(object) {
    const number = this.freeNumbers.pop() ?? this.objects.length;
    this.objects[number] = object;
    return number;
  }

  remove(number) {
    const object = this.objects[number];
    if (object) this.freeNumbers.push(number);
    this.objects[number] = null;
    return object;
  }

  /** @returns {number} a number for the texture that is bound */
  addBoundTexture() {
    return this.add(this.gl.getParameter(this.gl.TEXTURE_BINDING_2D));
  }

  generate(count, names, create) {
    this.integersAt(names).set(Array.from({ length: count }, () => this.add(create())));
  }

  delete(count, names, destroy) {
    this.integersAt(names, count).forEach(number => destroy(this.remove(number)));
  }

  // The calls that are made for each object. They allocate nothing.

  Uniform3fv(location, _count, value) {
    // A view becomes empty when the memory grows.
    if (this.floats.length === 0) this.floats = new Float32Array(this.memory.buffer);
    const floats = this.floats, at = value >>> 2;
    this.gl.uniform3f(this.uniforms[location + 1], floats[at], floats[at + 1], floats[at + 2]);
  }

  DrawArrays(primitive, first, count) { this.gl.drawArrays(primitive, first, count); }
  DrawElements(primitive, count, type, offset) { this.gl.drawElements(primitive, count, type, offset); }
  BindBuffer(target, buffer) { this.gl.bindBuffer(target, this.objects[buffer]); }
  BindTexture(target, texture) { this.gl.bindTexture(target, this.objects[texture]); }

  VertexAttribPointer(slot, size, type, normalized, stride, offset) {
    this.gl.vertexAttribPointer(slot, size, type, normalized !== 0, stride, offset);
  }

  BindVertexArray(array) {
    if (this.vertexArrays) this.vertexArrays.bindVertexArrayOES(this.objects[array]);
    else this.gl.bindVertexArray(this.objects[array]);
  }

  // Other draws, and arrays

  DrawRangeElements(primitive, low, high, count, type, offset) {
    this.gl.drawRangeElements(primitive, low, high, count, type, offset);
  }

  DrawArraysInstanced(primitive, first, count, copies) {
    if (this.instancing) this.instancing.drawArraysInstancedANGLE(primitive, first, count, copies);
    else this.gl.drawArraysInstanced(primitive, first, count, copies);
  }

  DrawElementsInstanced(primitive, count, type, offset, copies) {
    if (this.instancing) this.instancing.drawElementsInstancedANGLE(primitive, count, type, offset, copies);
    else this.gl.drawElementsInstanced(primitive, count, type, offset, copies);
  }

  MultiDrawArrays(primitive, firsts, counts, draws) {
    this.multiDraw.multiDrawArraysWEBGL(primitive, this.integersAt(firsts, draws), 0, this.integersAt(counts, draws), 0, draws);
  }

  MultiDrawElements(primitive, counts, type, offsets, draws) {
    this.multiDraw.multiDrawElementsWEBGL(primitive, this.integersAt(counts, draws), 0, type, this.integersAt(offsets, draws), 0, draws);
  }

  VertexAttribDivisor(slot, divisor) {
    if (this.instancing) this.instancing.vertexAttribDivisorANGLE(slot, divisor);
    else this.gl.vertexAttribDivisor(slot, divisor);
  }

  GenVertexArrays(count, names) {
    const { gl, vertexArrays } = this;
    this.generate(count, names, () => (vertexArrays ? vertexArrays.createVertexArrayOES() : gl.createVertexArray()));
  }

  DeleteVertexArrays(count, names) {
    const { gl, vertexArrays } = this;
    this.delete(count, names, array => (vertexArrays ? vertexArrays.deleteVertexArrayOES(array) : gl.deleteVertexArray(array)));
  }

  EnableVertexAttribArray(slot) { this.gl.enableVertexAttribArray(slot); }
  DisableVertexAttribArray(slot) { this.gl.disableVertexAttribArray(slot); }

  // Buffers

  GenBuffers(count, names) { this.generate(count, names, () => this.gl.createBuffer()); }
  DeleteBuffers(count, names) { this.delete(count, names, buffer => this.gl.deleteBuffer(buffer)); }
  BufferData(target, size, data, usage) { this.gl.bufferData(target, data ? this.bytesAt(data, size) : size, usage); }
  BufferSubData(target, offset, size, data) { this.gl.bufferSubData(target, offset, this.bytesAt(data, size)); }

  // Waiting and errors

  Flush() { this.gl.flush(); }

  /** Chromium's finish() returns at once. No browser can give a pixel before it is drawn. */
  Finish() {
    const gl = this.gl;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, this.pixel);
  }

  GetError() {
    const error = this.refused ? this.gl.INVALID_OPERATION : this.gl.getError();
    this.refused = false;
    return this.isLost() ? CONTEXT_LOST : error;
  }

  GetIntegerv(name, values) {
    const value = this.gl.getParameter(name);
    this.integersAt(values).set(ArrayBuffer.isView(value) ? value : [value]);
  }

  // State

  Enable(what) { this.gl.enable(what); }
  Disable(what) { this.gl.disable(what); }
  Clear(bits) { this.gl.clear(bits); }
  ClearColor(red, green, blue, alpha) { this.gl.clearColor(red, green, blue, alpha); }
  CullFace(side) { this.gl.cullFace(side); }
  FrontFace(winding) { this.gl.frontFace(winding); }
  PolygonOffset(factor, units) { this.gl.polygonOffset(factor, units); }
  Scissor(x, y, width, height) { this.gl.scissor(x, y, width, height); }
  Viewport(x, y, width, height) { this.gl.viewport(x, y, width, height); }

  // Pictures. Pixels are always four bytes.

  GenFramebuffers(count, names) { this.generate(count, names, () => this.gl.createFramebuffer()); }
  DeleteFramebuffers(count, names) { this.delete(count, names, buffer => this.gl.deleteFramebuffer(buffer)); }
  BindFramebuffer(target, buffer) { this.gl.bindFramebuffer(target, this.objects[buffer]); }
  CheckFramebufferStatus(target) { return this.gl.checkFramebufferStatus(target); }
  GenRenderbuffers(count, names) { this.generate(count, names, () => this.gl.createRenderbuffer()); }
  DeleteRenderbuffers(count, names) { this.delete(count, names, buffer => this.gl.deleteRenderbuffer(buffer)); }
  BindRenderbuffer(target, buffer) { this.gl.bindRenderbuffer(target, this.objects[buffer]); }
  RenderbufferStorage(target, format, width, height) { this.gl.renderbufferStorage(target, format, width, height); }
  GenerateMipmap(target) { this.gl.generateMipmap(target); }
  TexParameteri(target, name, value) { this.gl.texParameteri(target, name, value); }

  FramebufferRenderbuffer(target, attachment, kind, buffer) {
    this.gl.framebufferRenderbuffer(target, attachment, kind, this.objects[buffer]);
  }

  FramebufferTexture2D(target, attachment, kind, texture, level) {
    this.gl.framebufferTexture2D(target, attachment, kind, this.objects[texture], level);
  }

  TexImage2D(target, level, storage, width, height, border, format, type, data) {
    const pixels = data ? this.bytesAt(data, 4 * width * height) : null;
    this.gl.texImage2D(target, level, storage, width, height, border, format, type, pixels);
  }

  ReadPixels(x, y, width, height, format, type, room) {
    this.gl.readPixels(x, y, width, height, format, type, this.bytesAt(room, 4 * width * height));
  }

  // Shaders. A lost context may make none, and these calls throw if they are given null.

  using(number, call) {
    return this.objects[number] && call(this.objects[number]);
  }

  CreateShader(stage) { return this.add(this.gl.createShader(stage)); }
  CompileShader(shader) { this.using(shader, object => this.gl.compileShader(object)); }
  DeleteShader(shader) { this.gl.deleteShader(this.remove(shader)); }
  CreateProgram() { return this.add(this.gl.createProgram()); }
  LinkProgram(program) { this.using(program, object => this.gl.linkProgram(object)); }
  UseProgram(program) { this.gl.useProgram(this.objects[program]); }

  ShaderSource(shader, _count, texts, lengths) {
    const source = this.textAt(this.integersAt(texts)[0] >>> 0, this.integersAt(lengths)[0]);
    this.using(shader, object => this.gl.shaderSource(object, source));
  }

  AttachShader(program, shader) {
    this.using(program, whole => this.using(shader, part => this.gl.attachShader(whole, part)));
  }

  BindAttribLocation(program, slot, name) {
    this.using(program, object => this.gl.bindAttribLocation(object, slot, this.textAt(name)));
  }

  GetShaderiv(shader, name, value) {
    this.integersAt(value)[0] = this.using(shader, object => this.gl.getShaderParameter(object, name));
  }

  GetProgramiv(program, name, value) {
    this.integersAt(value)[0] = this.using(program, object => this.gl.getProgramParameter(object, name));
  }

  GetShaderInfoLog(shader, room, length, log) {
    this.writeLog(this.using(shader, object => this.gl.getShaderInfoLog(object)), room, length, log);
  }

  GetProgramInfoLog(program, room, length, log) {
    this.writeLog(this.using(program, object => this.gl.getProgramInfoLog(object)), room, length, log);
  }

  GetUniformLocation(program, name) {
    const location = this.using(program, object => this.gl.getUniformLocation(object, this.textAt(name)));
    return location ? this.uniforms.push(location) - 2 : -1;
  }

  Uniform3f(location, x, y, z) { this.gl.uniform3f(this.uniforms[location + 1], x, y, z); }
  Uniform1f(location, value) { this.gl.uniform1f(this.uniforms[location + 1], value); }

  Uniform4fv(location, count, values) {
    this.gl.uniform4fv(this.uniforms[location + 1], this.floatsAt(values, 4 * count));
  }

  UniformMatrix4fv(location, count, transposed, values) {
    this.gl.uniformMatrix4fv(this.uniforms[location + 1], transposed !== 0, this.floatsAt(values, 16 * count));
  }
}
