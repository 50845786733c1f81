// A student's results are never lost, and can be handed in from wherever the page is shown.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, test } from "node:test";
import { NATIVE, PHONE, QUICK, choose, isShown, notice, problem, results, screen, session, text, until } from "./browsers.js";
import { file, paste } from "./files.js";
import { visit } from "./site.js";


const RUN = `${QUICK}&mode=vbo,vao`;

const value = (page, selector) => page.$eval(selector, box => box.value);
const count = (page, selector) => page.$$eval(selector, all => all.length);
const loadingText = page => until(page, () => document.readyState === "complete" && document.querySelector("[data-state=loading]").hidden && document.body.innerText);

async function runAgain(page) {
  const last = await page.evaluate(() => history.state.ownRun.endedAt);
  await page.click("#again");
  await until(page, last => history.state.ownRun?.endedAt > last, last);
  return results(page);
}

for (const name of ["chromium", "firefox"]) {
  describe(name, () => {
    const it = session(name);

    test("the price list is a run like any other, and each price has a link that repeats it", async () => {
      await it.open();
      await screen(it.page, "start");
      assert.equal(await it.page.$eval("#costs", link => link.search), "?costs");
      await it.open("costs&seconds=0.1&size=96x64&no-verify");
      const run = await results(it.page);
      assert.deepEqual(run.prices.filter(price => !price.ns).map(price => price.item), ["vertex-call"]);
      assert.match(await text(it.page, "#report"), /A vertex call \(unsupported\)/);
      const link = await text(it.page, ".prices tr:nth-child(3) code");
      await it.open(`${link.slice(1)}&frames=1`);
      const draw = run.prices.find(price => price.item === "draw");
      assert.deepEqual((await results(it.page)).results.map(result => result.counts), draw.cases.map(at => run.results[at].counts));
    });

    test("a run and its name outlast a reload, another run, Back and a new visit", async () => {
      await it.bench(`${RUN}&raster=off&label=student`);
      await it.page.focus("#name");
      await it.page.keyboard.press("End");
      await it.page.keyboard.type("-1");
      const first = await results(it.page);
      assert.equal(first.label, "student-1");
      await it.page.reload();
      assert.deepEqual(await results(it.page), first);
      assert.equal(await value(it.page, "#name"), "student-1");

      const second = await runAgain(it.page);
      const asked = run => [run.label, run.settings, run.results.map(result => result.case)];
      assert.deepEqual(asked(second), asked(first));
      assert.notDeepEqual(second, first);
      await it.page.goBack();
      assert.deepEqual(JSON.parse(await value(it.page, "#results-text")), first);

      await it.open();
      await screen(it.page, "start");
      assert.equal(await count(it.page, "#kept-run-list li"), 2);
      await it.page.click("#kept-run-list li:last-child button");
      assert.deepEqual(await results(it.page), first);
    });

    test("in a sandboxed frame the results are copied as text, which the program and the page read", async () => {
      await visit(it, "/frame");
      const frame = await (await it.page.$("iframe")).contentFrame();
      await screen(frame, "reading");
      assert.ok(await isShown(frame, "#not-kept"));
      await frame.type("#name", "Zoë");
      await frame.click("#download-results");
      assert.match(await text(frame, "#download-hint"), /blocks downloads: use Copy results/);
      await frame.click("#copy-results");
      assert.equal(await until(frame, () => document.getElementById("copy-outcome").textContent), "Copied.");
      const copied = await value(frame, "#results-text");
      assert.match(execFileSync(NATIVE, ["report", file("copied.txt", copied)], { encoding: "utf8" }), /Zoë/);

      await visit(it, "/");
      await screen(it.page, "start");
      await paste(it.page);
      await screen(it.page, "reading");
      assert.match(await text(it.page, "#report h1"), /Zoë/);
    });
  });
}

describe("chromium", () => {
  const it = session("chromium");

  test("a run that timed nothing is not offered, and leads back to the one before", async () => {
    const good = await it.bench(RUN);
    assert.ok(await isShown(it.page, "#download-results"));
    assert.ok(!(await isShown(it.page, "#not-kept")));
    await it.page.evaluate(() => ["again", "stop"].forEach(id => document.getElementById(id).click()));
    assert.match(await text(it.page, "#toolbar"), /timed nothing/);
    for (const control of ["#name", "#download-results", "#copy-results"]) assert.ok(!(await isShown(it.page, control)));
    await it.page.click("#other-run-list button");
    assert.deepEqual(await results(it.page), good);
    assert.ok(!(await isShown(it.page, "#other-runs")));
  });

  test("a run outlasts opening a file, and the newest twenty are kept until they are forgotten", async () => {
    const own = await it.bench(`${RUN}&label=student-1`);
    await choose(it.page, file("other.txt", JSON.stringify({ ...own, label: "student-2" })));
    await until(it.page, () => document.title.includes("student-2"));
    await it.page.goBack();
    assert.deepEqual(await results(it.page), own);

    await it.page.evaluate(() => {
      for (let endedAt = 1; endedAt < 30; endedAt++) localStorage[`cuberace.run.${endedAt}`] = JSON.stringify({ ...history.state.ownRun, endedAt, name: "old" });
    });
    await runAgain(it.page);
    await it.page.click("#toolbar a");
    assert.equal(await count(it.page, "#kept-run-list li"), 20);
    assert.equal((await text(it.page, "#kept-run-list")).match(/student-1/g).length, 2);
    await it.page.click("#forget summary");
    await it.page.click("#forget-runs");
    const kept = () => it.page.evaluate(() => Object.keys(localStorage));
    assert.deepEqual(await kept(), ["cuberace.forgotten-until"]);
    await it.page.goBack();
    await screen(it.page, "start");
    assert.match(await notice(it.page), /forgotten/);
    assert.deepEqual(await kept(), ["cuberace.forgotten-until"]);
    await it.bench(RUN);
    assert.equal(await it.page.$eval("#name", field => field.value), "");
  });

  test("in a full storage the oldest run makes room", async () => {
    await it.bench(RUN);
    await it.page.evaluate(() => {
      const old = { ...history.state.ownRun, results: "x".repeat(100_000) };
      for (const endedAt of [1, 2, 3, 4]) localStorage[`cuberace.run.${endedAt}`] = JSON.stringify({ ...old, endedAt });
      for (const size of [100_000, 1000]) {
        try {
          for (;;) localStorage[`site-${localStorage.length}`] = "x".repeat(size);
        } catch {
          // It is full.
        }
      }
    });
    const run = await runAgain(it.page);
    await it.open();
    await screen(it.page, "start");
    assert.equal(await count(it.page, "#kept-run-list li"), 5);
    await it.page.click("#kept-run-list button");
    assert.deepEqual(await results(it.page), run);
  });

  test("a frame with no storage keeps the runs and the name while it is open", async () => {
    await visit(it, "/frame");
    const frame = await (await it.page.$("iframe")).contentFrame();
    await screen(frame, "reading");
    await frame.type("#name", "student-1");
    const run = await results(frame);
    assert.equal((await runAgain(frame)).label, "student-1");
    await frame.click("#other-runs summary");
    await frame.click("#other-run-list button");
    assert.deepEqual(await results(frame), run);
  });

  test("a page that cannot start names the cause", async () => {
    const under = policy => visit(it, `/?${new URLSearchParams({ policy })}`);
    for (const policy of ["script-src 'self'", "default-src 'self'", "sandbox"]) {
      await under(policy);
      assert.match(await text(it.page, "body"), /^cuberace\s+cuberace needs JavaScript[^\n]*Download the file[^\n]*$/, policy);
    }
    const scripts = "script-src 'unsafe-inline' 'wasm-unsafe-eval'";
    for (const policy of ["script-src 'unsafe-inline'", `${scripts}; style-src 'self'`, `${scripts}; require-trusted-types-for 'script'`]) {
      await under(policy);
      assert.match(await loadingText(it.page), /^cuberace\s+This site's security policy[^\n]*$/, policy);
    }
    await under(scripts);
    await screen(it.page, "start");

    await visit(it, "/?bytes=1000000");
    assert.match(await loadingText(it.page), /cut off/);
    for (const [missing, cause] of [["WebAssembly", /WebAssembly, which is switched off/], ["DecompressionStream", /too old/]]) {
      await it.page.evaluateOnNewDocument(name => delete window[name], missing);
      await visit(it, "/");
      assert.match(await loadingText(it.page), cause);
    }
  });

  test("a little noise in the pixels, as Brave adds, does not stop a run", async () => {
    await it.page.evaluateOnNewDocument(() => {
      const { prototype } = WebGL2RenderingContext, { readPixels } = prototype;
      prototype.readPixels = function (...parameters) {
        readPixels.apply(this, parameters);
        parameters[6][1] ^= 1;
      };
    });
    await it.open();
    await screen(it.page, "start");
    assert.equal((await it.bench(RUN)).results[0].status, "ok");
  });

  test("forced colours leave the bars and the name box to be seen", async () => {
    const session = await it.page.createCDPSession();
    await session.send("Emulation.setEmulatedMedia", { features: [{ name: "forced-colors", value: "active" }] });
    await it.bench(RUN);
    const style = (selector, property) => it.page.$eval(selector, (element, property) => getComputedStyle(element)[property], property);
    const paper = await style("body", "backgroundColor");
    assert.notEqual(await style(".bar", "backgroundColor"), paper);
    assert.notEqual(await style(".interval", "backgroundImage"), "none");
    assert.deepEqual([await style("#name", "borderTopWidth"), await style("#name", "borderTopColor")], ["1px", await style("body", "color")]);
  });

  test("on a small phone no word is broken", async () => {
    await it.page.setViewport({ ...PHONE, width: 320 });
    await it.bench(`${QUICK}&mode=vbo,instanced&upload=sub-data,map&motion=objects`);
    assert.match(await text(it.page, "#report"), /unsupported/);
    const broken = await it.page.evaluate(() => {
      const texts = document.createTreeWalker(document.getElementById("reading"), NodeFilter.SHOW_TEXT), range = new Range(), words = [];
      while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\p{L}+/gu)) {
          range.setStart(texts.currentNode, word.index);
          range.setEnd(texts.currentNode, word.index + word[0].length);
          if (range.getClientRects().length > 1) words.push(word[0]);
        }
      }
      return words;
    });
    assert.deepEqual(broken, []);
  });
});

describe("firefox that resists fingerprinting", () => {
  const it = session("firefox", { prefs: { "privacy.resistFingerprinting": true } });

  test("the page names the setting, and runs nothing", async () => {
    for (const query of ["", `bench&${RUN}`]) {
      await visit(it, `/?${query}`);
      assert.match(await problem(it.page), /privacy setting[^]*privacy\.resistFingerprinting/);
    }
  });
});
