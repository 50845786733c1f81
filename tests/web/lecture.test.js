// The lecture with a clicker, on a phone, in a course site's frame, and for a screen reader.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PAGE, PHONE, choose, isShown, screen, session, titled, until } from "./browsers.js";
import { file, paste } from "./files.js";
import { visit } from "./site.js";

const address = (page, query) => until(page, query => location.search === `?${query}`, query);
const lessonText = (page, start = "") => until(page, start => {
  const text = document.getElementById("lesson-text").textContent;
  return text.startsWith(start) && text;
}, start);
const hasItem = (page, pattern) => until(page, source => [...document.querySelectorAll("#screen-items > *")].find(item => new RegExp(source).test(item.textContent))?.textContent, pattern.source);

/** Presses a button as a screen reader does. */
async function press(page, pattern) {
  const text = await hasItem(page, pattern);
  await page.$$eval("#screen-items button", (buttons, text) => buttons.find(button => button.textContent === text).click(), text);
}

async function openField(page, pattern) {
  await press(page, pattern);
  await until(page, () => document.activeElement.id === "text-field");
}

for (const name of ["chromium", "firefox"]) {
  describe(name, () => {
    const it = session(name);
    const keys = async (...keys) => {
      for (const key of keys) await it.page.keyboard.press(key);
    };

    test("a clicker moves through a lesson, and a reload and Back return to its screens", async () => {
      await it.open("lesson=3.1&site=7");
      const step = await lessonText(it.page, "Step 1 of");
      await it.page.evaluate(() => addEventListener("keydown", event => (window.kept = event.defaultPrevented)));
      await keys("F5");
      assert.equal(await it.page.evaluate(() => window.kept), true, "F5 must not reload");
      await keys("Escape", "b");
      await hasItem(it.page, /Show the lesson again/);
      await keys("ArrowRight");
      await hasItem(it.page, /^Next$/);
      assert.equal(await lessonText(it.page), step);

      await keys("ArrowDown");
      const next = await until(it.page, step => document.getElementById("lesson-text").textContent.replace(step, ""), step);
      await until(it.page, () => /^\?lesson=3\.(2|1&next=1)&site=7$/.test(location.search));
      await it.page.reload();
      assert.equal(await lessonText(it.page), next);
      await it.page.evaluate(() => history.back());
      assert.equal(await lessonText(it.page, "Step 1 of"), step);
    });

    test("the theme and the size of the text last through Back", async () => {
      await it.open("lesson=3.1");
      await lessonText(it.page, "Step 1 of");
      await keys("ArrowDown");
      await until(it.page, () => location.search !== "?lesson=3.1");
      await keys("t", "+");
      await until(it.page, () => /theme=light&text-size=1/.test(location.search));
      await it.page.evaluate(() => history.back());
      await address(it.page, "lesson=3.1&theme=light&text-size=1");
    });

    test("the address follows the scene and Race's time, in one entry and at a pace that browsers allow", async () => {
      await it.open("view=race&mode=vbo&max-memory=256MiB");
      await openField(it.page, /^Time for a frame: /);
      const entries = await it.page.evaluate(() => {
        const replace = history.replaceState.bind(history);
        window.times = [];
        history.replaceState = (...parameters) => window.times.push(performance.now()) && replace(...parameters);
        return history.length;
      });
      await keys("4", "Enter");
      await titled(it.page, /in 4(\.0+)? ms/);
      await keys("g", "g", "g", "g", "g");
      await until(it.page, () => /batch=merged/.test(location.search));
      const times = await it.page.evaluate(() => window.times);
      assert.ok(times.slice(1).every((time, at) => time - times[at] > 300), `${times}`);
      assert.equal(await it.page.evaluate(() => history.length), entries);
      assert.match(await it.page.evaluate(() => location.search), /max-memory=256MiB/);
      await it.page.reload();
      await titled(it.page, /in 4(\.0+)? ms/);
    });

    test("in a sandboxed frame, the lecture has the keyboard only between going in and Tab", async () => {
      await visit(it, "/course?lesson=3.1");
      const frame = await (await it.page.$("iframe")).contentFrame();
      const focused = () => it.page.evaluate(() => document.activeElement.id);
      await lessonText(frame, "Step 1 of");
      const entries = await it.page.evaluate(() => history.length);
      await keys("b");
      assert.equal(await it.page.$eval("#before", input => input.value), "b");
      await keys("Tab", "ArrowLeft");
      await until(frame, () => !document.getElementById("lesson-text").textContent.startsWith("Step 1 of"));
      await keys("Tab");
      assert.equal(await focused(), "after");
      assert.equal(await it.page.evaluate(() => history.length), entries);
    });
  });
}

describe("chromium alone", () => {
  const it = session("chromium");

  test("Back from another screen, and Copy, return to a step with its changed scene", async () => {
    await it.page.evaluateOnNewDocument(() => (navigator.clipboard.writeText = async text => (window.copied = text)));
    await it.open("lesson=4.3&own-scene&mode=vbo&cubes=8");
    await titled(it.page, /vbo.*8 cubes/);
    await it.page.keyboard.press("g");
    await it.page.keyboard.press("y");
    const query = "lesson=4.3&own-scene&mode=vbo&batch=merged&cubes=8";
    assert.equal(await until(it.page, () => window.copied), `${PAGE}?${query}`);
    await press(it.page, /^Menu$/);
    await press(it.page, /^Start page$/);
    await screen(it.page, "start");
    await it.page.goBack();
    await address(it.page, query);
    await titled(it.page, /vbo, merged, 8 cubes/);
    await lessonText(it.page, "Step 3 of");
  });

  test("after a reload, an own lesson goes on where it was, once its file is there again", async () => {
    const page = file("my week.md", "# Mine\n\n1. One. `cuberace --view step`\n2. Two. `cuberace --mode vbo --cubes 2`\n");
    await it.open();
    await screen(it.page, "start");
    await choose(it.page, page);
    await lessonText(it.page, "Mine");
    for (const key of ["ArrowRight", "ArrowRight"]) await it.page.keyboard.press(key);
    await until(it.page, () => /^\?lesson=my%20week\.md:\d+\.2$/.test(location.search));
    await it.page.reload();
    await until(it.page, () => !document.getElementById("problem").hidden);
    await choose(it.page, page);
    await lessonText(it.page, "Step 2 of 2\nTwo.");
  });

  test("on a phone, a tap on the count opens a real input, which takes typing and pasting", async () => {
    await it.page.setViewport(PHONE);
    await it.open("mode=vbo&cubes=8");
    await openField(it.page, /^Number of cubes: 8$/);
    const { x, y, width, height } = await (await it.page.$("#text-field")).boundingBox();
    await it.page.keyboard.type("99");
    await it.page.keyboard.press("Escape");
    await until(it.page, () => document.activeElement.tagName === "CANVAS");

    // A phone opens its keyboard only for an input that is focused while the tap is handled.
    await it.page.evaluate(() => addEventListener("touchend", () => (window.focusedInTap = document.activeElement.id)));
    const tapCount = () => it.page.touchscreen.tap(x + width / 2, y + height / 2);
    await tapCount();
    assert.equal(await until(it.page, () => window.focusedInTap), "text-field");
    assert.equal(await it.page.$eval("#text-field", input => input.value), "8");
    // As a phone's keyboard does, with no key events.
    await it.page.keyboard.sendCharacter("27");
    await it.page.$eval("#text-field", input => (input.select(), document.execCommand("copy")));
    await it.page.touchscreen.tap(PHONE.width / 2, 250);
    await titled(it.page, / 27 cubes/);
    assert.ok(!(await isShown(it.page, "#text-field")));

    await tapCount();
    await until(it.page, () => document.activeElement.id === "text-field");
    await it.page.keyboard.type("1");
    await paste(it.page);
    await it.page.keyboard.press("Enter");
    await titled(it.page, / 127 cubes/);
  });

  test("a screen reader gets the figures, and is told of a caption only once", async () => {
    await it.open("lesson=4.3&own-scene&mode=vbo&cubes=8");
    await press(it.page, /^More$/);
    await hasItem(it.page, /vbo.*8 cubes.* ms.*triangles\/s/);
    const tree = JSON.stringify(await it.page.accessibility.snapshot());
    for (const words of ["Step 3 of", "triangles/s", "Next"]) assert.ok(tree.includes(words), words);
    await it.page.evaluate(() => {
      window.changes = {};
      for (const id of ["lesson-text", "screen-items"]) {
        window.changes[id] = 0;
        new MutationObserver(() => window.changes[id]++).observe(document.getElementById(id), { subtree: true, childList: true, characterData: true });
      }
      window.since = performance.now();
    });
    await sleep(2500);
    const { changes, ms } = await it.page.evaluate(() => ({ changes: window.changes, ms: performance.now() - window.since }));
    assert.equal(changes["lesson-text"], 0);
    assert.ok(changes["screen-items"] <= 1 + ms / 2000, JSON.stringify({ changes, ms }));
  });
});
