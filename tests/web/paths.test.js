// A student's own JavaScript: what is counted, and what they are told of each mistake.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { QUICK, session } from "./browsers.js";
import { changed, checkAndTime, code, isReady, lineOf, openPaths, report, startingPoint, write } from "./editor.js";

const BUILT_IN = ["vbo", "vao", "instanced"];
const SET_UP = "function setUp(gl, scene) {", DRAW_FRAME = "function drawFrame(gl, scene) {";
const inSetUp = added => changed("vbo", SET_UP, `${SET_UP}\n  ${added}`);
const inFrame = added => changed("vbo", DRAW_FRAME, `let frames = 0;\n${DRAW_FRAME}\n  ${added}`);
const afterDraws = added => `${changed("vbo", "function drawFrame", "function draw")}\n${DRAW_FRAME}\n  draw(gl, scene);\n  ${added}\n}`;

/** Runs some files together with mine.js, which is right. That and the built-in modes must get their times. */
async function run(it, sources, flags) {
  await it.open(`edit&mode=${BUILT_IN}&${flags}`);
  await isReady(it.page);
  await openPaths(it.page, sources);
  await it.page.click("#all-paths");
  await checkAndTime(it.page);
  assert.equal(await code(it.page), Object.values(sources).at(-1));
  const results = await report(it.page);
  const casesOf = name => results.results.filter(result => result.case.mode === name);
  for (const name of [...BUILT_IN, "mine.js"]) assert.equal(casesOf(name)[0].status, "ok", name);
  return { casesOf, pathOf: name => results.own_paths.find(path => path.name === name) };
}

/** Each row has a source, its verdict, its reason, and the text on the line that the reason starts with. */
async function expectMistakes(it, rows, flags) {
  const { casesOf, pathOf } = await run(it, Object.fromEntries(Object.entries(rows).map(([name, [source]]) => [name, source])), flags);
  const wrong = Object.entries(rows).filter(([name, [source, verdict, reason, onLine]]) => {
    const path = pathOf(name), hasLine = !onLine || path.reason?.startsWith(`line ${lineOf(source, onLine)}: `);
    return !(path.verdict === verdict && path.source === source && reason.test(path.reason) && hasLine && casesOf(name).at(-1).status !== "ok");
  });
  assert.equal(wrong.map(([name]) => `${name} (${pathOf(name).verdict}): ${pathOf(name).reason}`).join("\n"), "");
  return { casesOf, pathOf };
}

const BAD_SHADER = changed("instanced", "shade = color;", "shade = colour;");
const MISTAKES = {
  "face.js": [changed("vbo", "scene.indexCount", "scene.indexCount - 6"), "wrong-picture", /70 triangles of 84/, "gl.drawE"],
  "short.js": [changed("vbo", "UNSIGNED_INT", "UNSIGNED_SHORT"), "wrong-picture", /gl\.UNSIGNED_SHORT/, "gl.drawE"],
  "grey.js": [changed("vbo", "fillAttribute(gl, scene.colorSlot, scene.colors);", ""), "wrong-picture", /no values for "color"/],
  "stride.js": [changed("vbo", "false, 0, 0", "false, 4, 0"), "wrong-picture", /the stride is 4 bytes, but one position needs 12/, "gl.vertexAttribP"],
  "doubles.js": [changed("vbo", "numbers, gl.S", "Float64Array.from(numbers), gl.S"), "wrong-picture", /^line /],
  "divisor.js": [startingPoint("instanced").replace(/gl\.vertexAttribDivisor.*/, ""), "gl-error", /divisor/],
  "transposed.js": [changed("instanced", "false, scene.camera", "false, scene.camera.map((_, i) => scene.camera[4 * (i % 4) + (i >> 2)])"), "wrong-picture", /transposed/, "scene.camera.map"],
  "uniform.js": [changed("instanced", '"camera")', '"Camera")'), "wrong-picture", /no uniform "Camera", and its "camera"/, '"Camera"'],
  "depth.js": [inSetUp("gl.disable(gl.DEPTH_TEST);"), "wrong-picture", /gl\.disable\(gl\.DEPTH_TEST\)/, "DEPTH_TEST"],
  "constant.js": [changed("vbo", "gl.TRIANGLES", "gl.TRIANGLE"), "wrong-picture", /there is no gl\.TRIANGLE\. Did you mean gl\.TRIANGLES\?/, "gl.TRIANGLE"],
  "count.js": [changed("vbo", "scene.objectCount", "scene.objectcount"), "wrong-picture", /Did you mean scene\.objectCount\?/, "objectcount"],
  "blank.js": [startingPoint("empty"), "wrong-picture", /0 triangles of 84|blank/],
  "signed.js": [changed("vbo", "UNSIGNED_INT", "INT"), "gl-error", /gl\.drawElements: gl\.INT is not a type of index/, "gl.drawE"],
  "long.js": [changed("vbo", "scene.indexCount", "42"), "gl-error", /reads 168 bytes of indices.* gave their buffer 144/, "gl.drawE"],
  "leak.js": [inFrame("gl.createBuffer(); // again"), "leaks", /each frame makes 1 buffer more/, "// again"],
  "tenth.js": [inSetUp("for (let i = 0; i < 20; i++) gl.depthFunc(i === 10 ? 0 : gl.LESS);\ngl.flush();"), "gl-error", /gl\.depthFunc\(0\) gave INVALID_ENUM/, "depthFunc"],
  "array.js": [changed("vbo", "numbers, gl.S", "[...numbers], gl.S"), "gl-error", /typed array/, "[..."],
  "compile.js": [BAD_SHADER, "gl-error", new RegExp(`vertex shader\nline ${lineOf(BAD_SHADER, "colour")}: 'colour'`), "gl.compileShader"],
  "link.js": [changed("instanced", "highp float;\n  varying vec3", "highp float;\n  varying vec4 lost;\n  varying vec3").replace("vec4(shade, 1.0)", "lost"), "gl-error", /gl\.linkProgram failed\n.*lost/s, "gl.linkProgram"],
  "ours.js": [inFrame("try { gl.deleteProgram(scene.program); } catch {}"), "gl-error", /did not make/, "deleteProgram"],
  "target.js": [inFrame("gl.bindFramebuffer(gl.FRAMEBUFFER, null);"), "gl-error", /not allowed/, "bindFramebuffer"],
  "syntax.js": [inFrame("let = = 1;"), "does-not-compile", /SyntaxError/, "let = ="],
  "brace.js": [`${startingPoint("vbo")}}`, "does-not-compile", /^line 2[45]: SyntaxError/],
  "unnamed.js": [changed("vbo", "drawFrame", "drawframe"), "does-not-compile", /no function drawFrame/],
  "throws.js": [inSetUp("gl.createBufer();"), "crashed", /Did you mean gl\.createBuffer\?\n.*TypeError: gl\.createBufer is not a function/, "Bufer"],
  "late.js": [inFrame("if (++frames > 2) nothing.here();"), "crashed", /ReferenceError: nothing/, "nothing"],
  "deep.js": [inFrame("gl.flush(); drawFrame(gl, scene);"), "crashed", /stack|recursion/],
  "page.js": [`document.title = localStorage.length;\n${startingPoint("vbo")}`, "crashed", /ReferenceError/, "document"],
};

const LEFT_BEHIND = {
  "blend.js": afterDraws("gl.enable(gl.BLEND); gl.blendFunc(gl.ZERO, gl.ONE); gl.colorMask(false, true, true, true); gl.depthFunc(gl.NEVER);"),
  "divisor.js": afterDraws("gl.bindVertexArray(null); gl.vertexAttribDivisor(scene.colorSlot, 1); gl.enableVertexAttribArray(5); gl.useProgram(null);"),
  "scene.js": afterDraws("scene.translations.fill(0);"),
  // These two are right, and rely on what their set-up has left.
  "kept.js": "let location, name;\n" + inSetUp("gl.depthFunc(gl.LEQUAL); gl.count = scene.objectCount;")
    .replace("i < scene.objectCount", "i < (gl.getParameter(gl.DEPTH_FUNC) === gl.LEQUAL ? gl.count : 0)"),
  "constant.js": changed("instanced", 'fillAttribute(gl, slotOf("translation"), scene.translations);', 'gl.slot = slotOf("translation");')
    .replace(/gl\.drawElementsInstanced[^;]*;/, "for (let i = 0; i < scene.objectCount; i++) { gl.vertexAttrib3fv(gl.slot, scene.translations.subarray(3 * i)); gl.drawElements(gl.TRIANGLES, 36, gl.UNSIGNED_INT, 0); }"),
};

const IN_BATCHES = startingPoint("instanced").replace(/if \(scene\.objectsMove[^]*?objectCount\);/, `
  for (let first = 0; first < scene.objectCount; first += scene.batch) {
    gl.vertexAttribPointer(gl.getAttribLocation(program, "translation"), 3, gl.FLOAT, false, 0, 12 * first);
    gl.drawElementsInstanced(gl.TRIANGLES, 36, gl.UNSIGNED_INT, 0, Math.min(scene.batch, scene.objectCount - first));
  }`);

for (const [name, apis] of [["chromium", ["webgl2", "webgl1"]], ["firefox", ["webgl2"]]]) {
  describe(name, () => {
    const it = session(name, { hasGlErrors: true });

    for (const api of apis) {
      test(`${api}: the starting points pass, and their calls are counted`, async () => {
        const { casesOf, pathOf } = await run(it, Object.fromEntries(["vao", "instanced", "multi-draw"].map(start => [`${start}.js`, startingPoint(start)])), `${QUICK}&api=${api}`);
        const counts = path => ["draw_calls", "gl_calls", "bytes_sent", "triangles"].map(count => casesOf(path)[0].per_frame[count]);
        assert.deepEqual(counts("mine.js"), [8, 18, 96, 96]);
        assert.deepEqual(counts("vao.js"), [8, 20, 96, 96]);
        assert.deepEqual(counts("instanced.js"), [1, 5, 64, 96]);
        if (name === "firefox") assert.match(pathOf("multi-draw.js").reason, /does not have WEBGL_multi_draw/);
        else assert.deepEqual(counts("multi-draw.js"), [1, 6, 160, 96]);
      });

      test(`${api}: each mistake is named, with its line`, async () => {
        const { pathOf } = await expectMistakes(it, MISTAKES, `${QUICK}&api=${api}`);
        for (const picture of ["drawn", "expected", "difference"]) assert.match(pathOf("face.js").pictures[picture], /^\/9j\//);
      });

      test(`${api}: state that a path leaves is its own, in every frame`, async () => {
        const { casesOf, pathOf } = await run(it, LEFT_BEHIND, `cubes=8,27&size=96x64&frames=2&api=${api}`);
        for (const path of ["blend.js", "divisor.js", "scene.js"]) assert.notEqual(pathOf(path).verdict, "passed", path);
        for (const path of [...BUILT_IN, "mine.js", "kept.js", "constant.js"]) {
          for (const result of casesOf(path)) assert.equal(result.status, "ok", `${path}: ${result.reason}`);
        }
      });
    }

    test("an endless loop loses neither the draft nor the other cases", async () => {
      const rows = {
        "late.js": [inFrame("while (++frames > 5 && scene.objectCount > 8);"), "never-ends", /^drawFrame did not end in 3 seconds, with 27 objects/],
        ...name === "chromium" && {
          "top.js": [`for (;;);\n${startingPoint("vbo")}`, "never-ends", /^the code outside the functions did not end/],
          "set-up.js": [inSetUp("for (;;);"), "never-ends", /^setUp did not end/],
          "with-calls.js": [changed("vbo", "i++", "i + 1"), "never-ends", /^line 1[34]: drawFrame was still here/],
        },
      };
      const { casesOf } = await expectMistakes(it, rows, "cubes=8,27&size=96x64&frames=6");
      assert.equal(casesOf("late.js")[0].status, "ok");
    });

    test("a lost context is not the path's fault", async () => {
      await it.open(`edit&mode=vbo&${QUICK}`);
      await isReady(it.page);
      // The path itself stands in for a browser that takes the context away in the middle of a frame.
      await write(it.page, `const browsers = WebGL2RenderingContext.prototype;
        browsers.copyBufferSubData = function () { browsers.getExtension.call(this, "WEBGL_lose_context")?.loseContext(); };
        ${inFrame("gl.copyBufferSubData();")}`);
      await assert.rejects(checkAndTime(it.page), /says nothing about your code/);
      assert.equal(await it.page.$("#verdicts section"), null);
    });

    test("a path follows the batch and the motion, or is told that it does not", async () => {
      const { casesOf } = await run(it, { "batches.js": IN_BATCHES }, `${QUICK}&batch=1,3,merged`);
      assert.deepEqual(casesOf("batches.js").map(result => result.per_frame.draw_calls), [8, 3, 1]);
      assert.match(casesOf("mine.js")[1].reason, /it makes 8 draws/);
      const moving = await run(it, { "instanced.js": startingPoint("instanced") }, `${QUICK}&motion=objects`);
      assert.equal(moving.casesOf("instanced.js")[0].per_frame.bytes_sent, 64 + 96);
      assert.match(moving.pathOf("batches.js").reason, /earlier frame|new translations/);
    });
  });
}
