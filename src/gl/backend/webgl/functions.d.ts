// What other scripts use of functions.js.

export class WebGl {
  constructor(gl: WebGLRenderingContext | WebGL2RenderingContext, memory: WebAssembly.Memory);
  /** Makes the program's next look for errors find one. */
  refuse(): void;
  objects: (object | null)[];
  uniforms: (WebGLUniformLocation | null)[];
}
