// One call hands the browser a list of draws. The shader learns
// which draw it is in, and looks that object's translation up.

// A shader has room for only so many uniforms.
const LIST_LENGTH = 100;

const VERTEX_SHADER = `
  #extension GL_ANGLE_multi_draw : require
  attribute vec3 position, color;
  uniform vec3 translations[${LIST_LENGTH}];
  uniform mat4 camera;
  varying vec3 shade;
  void main() {
    gl_Position = camera * vec4(position + translations[gl_DrawID], 1.0);
    shade = color;
  }`;

const FRAGMENT_SHADER = `
  precision highp float;
  varying vec3 shade;
  void main() {
    gl_FragColor = vec4(shade, 1.0);
  }`;

let multi, program, cameraLocation, translationsLocation, counts, offsets;

function setUp(gl, scene) {
  multi = gl.getExtension("WEBGL_multi_draw");
  if (!multi) throw new Error("this browser does not have WEBGL_multi_draw");
  counts = new Int32Array(LIST_LENGTH).fill(scene.indexCount);
  offsets = new Int32Array(LIST_LENGTH);

  program = gl.createProgram();
  addShader(gl, gl.VERTEX_SHADER, VERTEX_SHADER);
  addShader(gl, gl.FRAGMENT_SHADER, FRAGMENT_SHADER);
  gl.linkProgram(program);
  cameraLocation = gl.getUniformLocation(program, "camera");
  translationsLocation = gl.getUniformLocation(program, "translations");

  fillAttribute(gl, gl.getAttribLocation(program, "position"), scene.positions);
  fillAttribute(gl, gl.getAttribLocation(program, "color"), scene.colors);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, scene.indices, gl.STATIC_DRAW);
}

function drawFrame(gl, scene) {
  gl.useProgram(program);
  gl.uniformMatrix4fv(cameraLocation, false, scene.camera);
  for (let first = 0; first < scene.objectCount; first += LIST_LENGTH) {
    const draws = Math.min(LIST_LENGTH, scene.objectCount - first);
    const part = scene.translations.subarray(3 * first, 3 * (first + draws));
    gl.uniform3fv(translationsLocation, part);
    multi.multiDrawElementsWEBGL(
      gl.TRIANGLES, counts, 0, gl.UNSIGNED_INT, offsets, 0, draws);
  }
}

// cuberace tells you if the shader does not compile.
function addShader(gl, stage, source) {
  const shader = gl.createShader(stage);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}

// Puts the numbers in a new buffer, and has an attribute read 3 at a time.
function fillAttribute(gl, slot, numbers) {
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STATIC_DRAW);
  gl.vertexAttribPointer(slot, 3, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(slot);
}
