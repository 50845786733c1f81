// A class's results in the page.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { QUICK, choose, isShown, notice, screen, session, text, titled, until } from "./browsers.js";
import { drop, file, folder } from "./files.js";
import { visit } from "./site.js";

const NATIVE_RUN = JSON.parse(readFileSync(new URL("../data/llvmpipe.json", import.meta.url)));

/** The same run on another computer, with times of its own. */
function runOf(number, label = null) {
  const run = structuredClone(NATIVE_RUN);
  Object.assign(run, { label, host: { ...run.host, cpu: `processor ${number}` } });
  for (const round of run.results.flatMap(result => result.rounds ?? [])) round.frame_ms *= 1 + number / 1000;
  return JSON.stringify(run);
}

describe("chromium", () => {
  const it = session("chromium");
  const students = () => it.page.$$eval("#students .student", names => names.map(name => name.textContent));
  const pasteText = text => it.page.evaluate(text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

  async function openClass() {
    for (const number of [1, 2, 3]) file(`lab/student-${number}/mine.json`, runOf(number));
    file("lab/student-1/.git/copy.json", runOf(9));
    file("lab/student-2/README.md", "# My report\n");
    file("lab/student-4/report.pdf", "%PDF");
    mkdirSync(join(folder, "lab/student-5"), { recursive: true });
    await screen(it.page, "start");
    await drop(it.page, "lab");
    await titled(it.page, /5 students/);
  }

  test("a dropped folder gives every student a row, from disk and from a site", async () => {
    for (const open of [() => it.open(), () => visit(it, "/")]) {
      await open();
      await openClass();
      assert.deepEqual(await students(), [1, 2, 3, 4, 5].map(number => `student-${number}`));
      assert.equal((await it.page.$$("a[href^='#run-']")).length, 3);
    }
  });

  test("late hand-ins join the class, until its files are closed", async () => {
    await it.open();
    await openClass();
    await choose(it.page, file("late.txt", runOf(6, "student-6")));
    assert.match(await notice(it.page), /New runs: 1\./);
    await pasteText("See you tomorrow");
    assert.match(await notice(it.page), /There are no results/);
    await it.page.click("#toolbar a");
    await pasteText(runOf(7, "student-7"));
    await drop(it.page, "lab");
    await until(it.page, () => /New runs: 0\./.test(document.getElementById("notice-text").textContent));
    assert.deepEqual(await students(), [1, 2, 3, 4, 5, 6, 7].map(number => `student-${number}`));

    await it.page.click("#close-files");
    await openClass();
  });

  test("a wrong file is refused, and a reload says that the class is closed", async () => {
    await it.open();
    await openClass();
    await choose(it.page, file("timetable.pdf", "%PDF"));
    assert.match(await notice(it.page), /timetable\.pdf/);
    assert.equal((await students()).length, 5);
    await it.page.reload();
    await screen(it.page, "start");
    assert.match(await notice(it.page), /no longer open/);
  });

  test("a student's run opens from their row with the chosen base, and leads back to that row", async () => {
    await it.open();
    await openClass();
    await it.page.select("#base", "merged vbo");
    assert.match(await text(it.page, "#students"), /speed-ups over merged vbo/);
    for (const goBack of [() => it.page.click("#toolbar .to-hand-ins"), () => it.page.goBack()]) {
      await it.page.click("a[href='#run-2']");
      assert.match(await text(it.page, "#report"), /student-2[^]*processor 2[^]*against merged vbo/);
      assert.ok(!(await isShown(it.page, "#name")));
      await goBack();
      await titled(it.page, /5 students/);
      assert.equal(await it.page.$eval("#base", menu => menu.value), "merged vbo");
      await until(it.page, () => {
        const { top, bottom } = document.getElementById("row-2").getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight;
      });
    }
  });

  test("two runs of one computer are a before and an after, the older file first", async () => {
    const paths = [];
    for (const [name, flags] of [["with-pixels", "raster=on"], ["no-pixels", "raster=off"]]) {
      paths.push(file(`${name}.json`, JSON.stringify(await it.bench(`${QUICK}&mode=vbo&${flags}`))));
    }
    utimesSync(paths[0], 1, 1);
    await choose(it.page, ...paths);
    await until(it.page, () => /What changed/.test(document.getElementById("report").innerText));
    assert.match(await text(it.page, "#report dl"), /Before\s+with-pixels[^]*After\s+no-pixels/);
    await it.page.click("#swap");
    assert.match(await text(it.page, "#report dl"), /Before\s+no-pixels[^]*After\s+with-pixels/);
  });
});
