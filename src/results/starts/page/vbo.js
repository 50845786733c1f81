// The mesh is in buffers. Each object gets its translation and one draw.

function setUp(gl, scene) {
  fillAttribute(gl, scene.positionSlot, scene.positions);
  fillAttribute(gl, scene.colorSlot, scene.colors);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, scene.indices, gl.STATIC_DRAW);
}

function drawFrame(gl, scene) {
  const { translations: t, translationLocation } = scene;
  for (let i = 0; i < scene.objectCount; i++) {
    gl.uniform3f(translationLocation, t[3 * i], t[3 * i + 1], t[3 * i + 2]);
    gl.drawElements(gl.TRIANGLES, scene.indexCount, gl.UNSIGNED_INT, 0);
  }
}

// Puts the numbers in a new buffer, and has an attribute read 3 at a time.
function fillAttribute(gl, slot, numbers) {
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STATIC_DRAW);
  gl.vertexAttribPointer(slot, 3, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(slot);
}
