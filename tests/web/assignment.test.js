// The assignment in the page: done with its model answers, handed in, and marked.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { screen, session, text, titled, until } from "./browsers.js";
import { checkAndTime, isReady, openPaths, report } from "./editor.js";
import { drop, file } from "./files.js";

const read = name => readFileSync(new URL(`../../docs/assignment/${name}`, import.meta.url), "utf8");

/** The rows of a page's tables that start with a name in code, as their cells. */
const rowsOf = page => read(page).split("\n").filter(line => line.startsWith("| `"))
  .map(line => line.split("|").slice(1).map(cell => cell.replaceAll("`", "").trim()));

describe("chromium", () => {
  const it = session("chromium");

  /** Keeps what the page would download, since a test cannot see the downloads. */
  const catchDownload = () => it.page.evaluate(() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = blob => {
      blob.arrayBuffer().then(bytes => (window.downloaded = [...new Uint8Array(bytes)]));
      return create(blob);
    };
  });

  test("the model answers have the marking scheme's counts, on the class's page and in its marks", async () => {
    for (const [name, , , batch, , flags] of rowsOf("README.md")) {
      const motion = flags.replace(/^--(\S+) /, "&$1=");
      await it.open(`edit&cubes=10k&batch=${batch}&mode=vbo${motion}&size=160x90&frames=1`);
      await isReady(it.page);
      await openPaths(it.page, { [name]: read(`answers/${name}`) });
      await checkAndTime(it.page);
      file(`lab/élève-1/${name}on`, JSON.stringify(await report(it.page)));
    }
    file("lab/student-2/report.pdf", "%PDF");
    await it.open();
    await screen(it.page, "start");
    await drop(it.page, "lab");
    await titled(it.page, /2 students/);

    await catchDownload();
    await it.page.click("#formats button:last-child");
    const marks = Buffer.from(await until(it.page, () => window.downloaded)).toString();
    assert.match(marks, /^\uFEFFstudent,batches_verdict,[^\n]*\nstudent-2,no path,[^\n]*\nélève-1,[^\n]*\n$/);
    for (const [task, draws, bytes, uses] of rowsOf("marking.md")) {
      const isInterleaved = task === "interleaved" ? "" : "(, interleaving)?";
      assert.match(marks, new RegExp(`,passed,${draws},${bytes},("[^"]*"|[^,]*),"?${uses}${isInterleaved}"?,the same as a model answer,`));
      const row = await it.page.$$eval(".marks", ([table], name) => table.innerText.split(name)[1], `${task}.js`);
      assert.match(row, new RegExp(`^\\s+passed\\s+the same as a model answer\\s+set-up: .*\\s+frame: ${uses}`));
    }

    await it.page.click(".sources summary");
    assert.equal((await text(it.page, ".source span")).trim(), read("answers/batches.js").split("\n")[0]);

    await it.page.setViewport({ width: 390, height: 720 });
    const onPhone = await it.page.$$eval(".marks .count", cells => cells.map(cell =>
      [getComputedStyle(cell, "::before").content.includes(cell.dataset.heading), cell.getBoundingClientRect().right <= innerWidth]));
    assert.ok(onPhone.length > 8 && onPhone.flat().every(Boolean), `${onPhone}`);
  });
});
