// One draw makes all the objects. A shader of your own takes
// the translation as an attribute, which advances once for each object.

const VERTEX_SHADER = `
  attribute vec3 position, color, translation;
  uniform mat4 camera;
  varying vec3 shade;
  void main() {
    gl_Position = camera * vec4(position + translation, 1.0);
    shade = color;
  }`;

const FRAGMENT_SHADER = `
  precision highp float;
  varying vec3 shade;
  void main() {
    gl_FragColor = vec4(shade, 1.0);
  }`;

let program, cameraLocation;

function setUp(gl, scene) {
  program = gl.createProgram();
  addShader(gl, gl.VERTEX_SHADER, VERTEX_SHADER);
  addShader(gl, gl.FRAGMENT_SHADER, FRAGMENT_SHADER);
  gl.linkProgram(program);
  cameraLocation = gl.getUniformLocation(program, "camera");

  const slotOf = name => gl.getAttribLocation(program, name);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, scene.indices, gl.STATIC_DRAW);
  fillAttribute(gl, slotOf("position"), scene.positions);
  fillAttribute(gl, slotOf("color"), scene.colors);
  fillAttribute(gl, slotOf("translation"), scene.translations);
  gl.vertexAttribDivisor(slotOf("translation"), 1);
}

function drawFrame(gl, scene) {
  gl.useProgram(program);
  gl.uniformMatrix4fv(cameraLocation, false, scene.camera);
  if (scene.objectsMove) {
    // The buffer of translations is still bound.
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, scene.translations);
  }
  gl.drawElementsInstanced(
    gl.TRIANGLES, scene.indexCount, gl.UNSIGNED_INT, 0, scene.objectCount);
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
