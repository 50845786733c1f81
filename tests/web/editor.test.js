// The editor as a student uses it: its keys, its drafts, its files, and handing in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { NATIVE, PHONE, QUICK, choose, isShown, notice, screen, session, text, until } from "./browsers.js";
import { changed, checkAndTime, code, isReady, lineOf, openPaths, pathNames, report, startingPoint, write } from "./editor.js";
import { TRIANGLE, file } from "./files.js";
import { visit } from "./site.js";
import { accidents } from "./stand-ins.js";

const EDIT = `edit&mode=vbo&${QUICK}`;
const VBO = startingPoint("vbo");

async function open(it, query = EDIT) {
  await it.open(query);
  await isReady(it.page);
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.down(key);
  for (const key of keys.reverse()) await page.keyboard.up(key);
}

const focused = page => page.evaluate(() => document.activeElement.id);
const verdict = page => until(page, () => document.querySelector("#verdicts h2")?.textContent);
const shows = (page, name) => until(page, name => document.querySelector("#path-name").value === name, name);

for (const name of ["chromium", "firefox"]) {
  describe(name, () => {
    const it = session(name);

    test("the keyboard indents, undoes, runs, goes to a mistake, and leaves the code", async () => {
      await open(it);
      await write(it.page, "");
      await it.page.focus("#new-path");
      await press(it.page, "Tab");
      assert.equal(await focused(it.page), "code");
      await press(it.page, "Tab");
      assert.equal(await focused(it.page), "path-name");

      await it.page.focus("#code");
      await it.page.keyboard.type("if (a) {\nb\n");
      await press(it.page, "Shift", "Tab");
      await it.page.keyboard.type("} )");
      await press(it.page, "Control", "a");
      await press(it.page, "Tab");
      assert.equal(await code(it.page), "  if (a) {\n    b\n  } )");
      await press(it.page, "Control", "z");
      assert.equal(await code(it.page), "if (a) {\n  b\n} )");
      assert.equal(await text(it.page, "#line-numbers"), "1\n2\n3");
      await press(it.page, "Escape");
      await press(it.page, "Tab");
      assert.equal(await focused(it.page), "path-name");

      await press(it.page, "Control", "Enter");
      assert.equal(await verdict(it.page), "mine.js: does not compile");
      await until(it.page, () => document.querySelector("#open-report").checkVisibility());
      assert.equal(await it.page.$eval("#line-marks div", mark => mark.style.getPropertyValue("--line-number")), "3");
      await it.page.focus("#verdicts button");
      await press(it.page, "Enter");
      assert.deepEqual([await focused(it.page), await it.page.$eval("#code", box => box.value.slice(box.selectionStart))], ["code", "} )"]);
    });

    test("Undo never brings another path's code", async () => {
      await open(it);
      await openPaths(it.page, { "a.js": "// a", "b.js": "// b" });
      await it.page.focus("#code");
      await it.page.keyboard.type("typed ");
      await it.page.click("#paths button");
      await it.page.focus("#code");
      await press(it.page, "Control", "z");
      assert.equal(await code(it.page), "// a");
      await it.page.click("#paths button:nth-child(2)");
      assert.equal(await code(it.page), "typed // b");
    });

    test("a path has no network", async t => {
      let requests = 0;
      const server = createServer((_, response) => response.end(`// ${++requests}`));
      await new Promise(resolve => server.listen(0, "127.0.0.1", resolve));
      t.after(() => server.close());
      const url = `http://127.0.0.1:${server.address().port}/`;
      await open(it);
      await write(it.page, `const request = new XMLHttpRequest();
        for (const attempt of [() => importScripts("${url}"), () => { request.open("GET", "${url}", false); request.send(); }]) {
          try { attempt(); } catch { console.log("refused"); }
        }\n${VBO}`);
      await checkAndTime(it.page);
      assert.match(await text(it.page, "#printed"), /^refused\nrefused\n/);
      assert.equal(requests, 0);
      // The browser reports the attempts.
      assert.deepEqual(it.faults.splice(0).filter(fault => !fault.includes(url)), []);
    });
  });
}

describe("chromium", () => {
  const it = session("chromium");

  test("no draft is lost to a reload, a starting point, a file, a name or Delete", async () => {
    await open(it);
    await write(it.page, "// first");
    await it.page.click("#new-path");
    await shows(it.page, "mine-2.js");
    assert.equal(await code(it.page), startingPoint("empty"));
    await openPaths(it.page, { "mine.js": "// second", "last.js": "// third" });
    await it.page.reload();
    await isReady(it.page);
    assert.deepEqual([await pathNames(it.page), await code(it.page)], [["last.js", "mine.js", "mine-2.js", "mine-3.js"], "// third"]);

    for (const [typed, kept] of [["mine", "last.js"], ["Zoë, <b>", "Zoë-b.js"]]) {
      await it.page.focus("#path-name");
      await press(it.page, "Control", "a");
      await it.page.keyboard.type(`${typed}\n`);
      await shows(it.page, kept);
    }
    assert.match(await notice(it.page), /the name mine\.js already/);
    await it.page.click("#close-notice");
    await it.page.click("#delete-path", { count: 2 });
    await shows(it.page, "mine.js");
    assert.equal(await code(it.page), "// first");
    await it.page.click("#deleted button");
    assert.equal(await code(it.page), "// third");

    const other = await it.browser.newPage();
    await other.goto(it.page.url());
    await isReady(other);
    await write(other, "// in another tab");
    await other.close();
    await until(it.page, () => document.querySelector("#code").value === "// in another tab");
  });

  test("a file opens however it was saved, and is saved as it is shown", async () => {
    const source = `// Zoë 李\n${VBO}`, windows = `\ufeff${source.replaceAll("\n", "\r\n")}`;
    await it.open();
    await screen(it.page, "start");
    for (const [name, contents] of [["a.js", windows], ["b.js.txt", Buffer.from(windows, "utf16le")]]) {
      await choose(it.page, file(name, contents));
      await shows(it.page, name.slice(0, 4));
      assert.equal(await code(it.page), source);
    }
    await choose(it.page, file("large.js", " ".repeat(200_001)));
    assert.match(await notice(it.page), /large\.js is larger than a path's limit of 200,000 bytes/);
    await it.page.evaluate(() => (URL.createObjectURL = blob => ((window.saved = blob), "#")));
    await it.page.click("#save-path");
    assert.equal(await it.page.evaluate(() => window.saved.text()), source);
  });

  test("only the button runs code, and its run is handed in like any other", async () => {
    await it.page.evaluateOnNewDocument(() => (window.Worker = class extends Worker {
      constructor(url) {
        super(url);
        window.hasRun = true;
      }
    }));
    const hasRun = () => it.page.evaluate(() => window.hasRun === true);
    await open(it, `${EDIT}&bench`);
    await openPaths(it.page, { "wrong.js": changed("vbo", "UNSIGNED_INT", "UNSIGNED_SHORT") });
    assert.equal(await hasRun(), false);
    await it.page.click("#all-paths");
    await checkAndTime(it.page);
    assert.equal(await hasRun(), true);
    assert.match(await text(it.page, "#verdicts"), /mine\.js: passed[^]* ms a frame, .*per-object vbo\. 8 draws[^]*wrong\.js: wrong picture[^]*Yours[^]*Expected[^]*difference/);
    const path = file("handed-in.json", JSON.stringify(await report(it.page)));
    assert.ok(await isShown(it.page, "#download-results"));
    assert.match(execFileSync(NATIVE, ["report", path], { encoding: "utf8" }), /mine\.js[^]*wrong\.js/);

    await it.page.reload();
    await screen(it.page, "reading");
    await it.page.click("#again");
    await isReady(it.page);
    assert.equal(await it.page.$eval("#flag-cubes", field => field.value), "8");
    await choose(it.page, path);
    await screen(it.page, "reading");
    assert.equal(await hasRun(), false);
  });

  test("refused cases, changed code and the chart are not hidden", async () => {
    await open(it, `${EDIT}&batch=1,2,4,merged`);
    await checkAndTime(it.page);
    assert.equal(await verdict(it.page), "mine.js: passed in 1 of its 4 cases");
    assert.equal(await it.page.$("#verdicts .passed"), null);
    await it.page.$eval("#chart", chart => chart.scrollIntoView({ block: "end" }));
    const [writing, chart] = await it.page.$$eval("#writing, #chart", parts => parts.map(part => part.getBoundingClientRect().toJSON()));
    assert.ok(writing.bottom <= chart.top, `${writing.bottom} ${chart.top}`);

    assert.equal(await text(it.page, "#changed-code"), "");
    await write(it.page, `${VBO}// more`);
    assert.match(await text(it.page, "#changed-code"), /You have changed mine\.js since this run/);
    await report(it.page);
    assert.match(await text(it.page, "#old-code"), /You have changed mine\.js since this run/);
    await it.page.evaluate(() => (URL.createObjectURL = () => "#"));
    await it.page.click("#download-results");
    assert.equal(await text(it.page, "#download-name"), "cuberace-mine.json");
  });

  test("the verdict comes before the times, which can be stopped or hidden", async () => {
    await it.page.evaluateOnNewDocument(accidents);
    await open(it, "edit&mode=vbo&cubes=8&size=96x64&seconds=600");
    const isTiming = () => until(it.page, () => document.querySelector("#path-activity").textContent.startsWith("timing"));
    await it.page.click("#check-and-time");
    assert.equal(await verdict(it.page), "mine.js: passed");
    await it.page.evaluate(() => [true, false].forEach(window.setHidden));
    await isTiming();
    await it.page.click("#stop-paths");
    assert.equal(await verdict(it.page), "mine.js: passed");
    assert.ok((await report(it.page)).partial);
  });

  test("a wrong field gets the command line's message, and a model can be drawn", async () => {
    for (const [query, message] of [["cubes=many", /--cubes/], ["view=race", /no flag --view/], ["mesh=flat.obj", /cannot use the mesh flat\.obj/]]) {
      await open(it, `edit&${query}`);
      await assert.rejects(checkAndTime(it.page), message);
    }
    await open(it, `${EDIT}&mesh=flat.obj`);
    await choose(it.page, file("flat.obj", TRIANGLE));
    await screen(it.page, "lecture");
    await it.page.goBack();
    await screen(it.page, "editor");
    await write(it.page, changed("vbo", "scene.colors);", "scene.colors);\nif (scene.normals) fillAttribute(gl, scene.normalSlot, scene.normals);"));
    await checkAndTime(it.page);
    const { status, per_frame } = (await report(it.page)).results.find(result => result.case.mode === "mine.js");
    assert.deepEqual([status, per_frame.triangles], ["ok", 8]);
  });

  test("a site without storage or workers is named as the cause", async () => {
    await visit(it, `/?${EDIT}&policy=sandbox allow-scripts`);
    await isReady(it.page);
    assert.ok(await isShown(it.page, "#draft-not-kept"));
    await checkAndTime(it.page);
    assert.equal(await verdict(it.page), "mine.js: passed");
    await visit(it, `/?${EDIT}&policy=script-src 'unsafe-inline' 'wasm-unsafe-eval'`);
    await isReady(it.page);
    await assert.rejects(checkAndTime(it.page), /does not let the page start a worker/);
  });

  test("on a phone the picture is below the code, and nothing is too wide", async () => {
    await it.page.setViewport(PHONE);
    await open(it);
    const source = changed("vbo", "gl.drawElements", "gl.drawElement");
    await write(it.page, source);
    await checkAndTime(it.page);
    assert.equal(await text(it.page, "#verdicts button"), `line ${lineOf(source, "gl.drawElement")}`);
    const [code, picture] = await it.page.$$eval("#code, #wanted", parts => parts.map(part => part.getBoundingClientRect().toJSON()));
    assert.ok(picture.top > code.bottom);
    assert.equal(await it.page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  });
});
