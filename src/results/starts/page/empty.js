// Draw the mesh once for each object, moved by that object's translation.
// cuberace clears the picture, sets the camera and puts its shader in use.
//
// scene.positions, scene.colors   Float32Array: 3 numbers for each vertex
// scene.vertexCount
// scene.indices                   Uint32Array: 3 for each triangle
// scene.indexCount
// scene.translations              Float32Array: x, y, z for each object
// scene.objectCount
// scene.batch                     how many objects to put in each draw
//
// scene.positionSlot              the attributes of cuberace's shader
// scene.colorSlot
// scene.translationLocation       its uniform, which it adds to each position
// scene.camera                    a 4x4 matrix, for a shader of your own

// Runs once. Make your buffers here.
function setUp(gl, scene) {
}

// Runs for each frame, and is timed.
function drawFrame(gl, scene) {
}
