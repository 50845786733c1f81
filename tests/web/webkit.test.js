// The page from disk in WebKitGTK, which has Safari's engine. Puppeteer cannot drive it, so this speaks WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PAGE, QUICK, results } from "./browsers.js";
import { changed, checkAndTime, isReady, lineOf, openPaths } from "./editor.js";

let driver, address;

async function send(path, body, method = "POST") {
  const { value } = await (await fetch(address + path, { method, body: JSON.stringify(body) })).json();
  if (value?.error) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** As much of Puppeteer's page as the helpers use. */
const page = {
  goto: url => send("/url", { url }),
  evaluate: (run, ...args) => send("/execute/sync", { script: `return (${run})(...arguments)`, args }),
  click: selector => page.evaluate(selector => document.querySelector(selector).click(), selector),
};

before(async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  driver = spawn("WebKitWebDriver", [`--port=${port}`], { env: { ...process.env, LIBGL_ALWAYS_SOFTWARE: "1" }, stdio: "ignore" });
  address = `http://127.0.0.1:${port}`;
  for (let tries = 0; tries < 200 && !await fetch(`${address}/status`).catch(() => false); tries++) await sleep(100);
  address += `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
});

after(async () => {
  await send("", undefined, "DELETE").finally(() => driver.kill());
});

test("webkit: a comparison runs", async () => {
  await page.goto(`${PAGE}?bench&mode=vbo,immediate-emulated&${QUICK}`);
  assert.deepEqual([...new Set((await results(page)).results.map(result => result.status))], ["ok"]);
});

// WebKitGTK has WebGL in a worker only with a GPU. So this follows a path as far as the worker's asking for it.
test("webkit: a path reaches its worker, and a syntax error has its line", async () => {
  await page.goto(`${PAGE}?edit&mode=vbo&${QUICK}`);
  await isReady(page);
  await page.evaluate(() => (window.Worker = class extends Worker {
    postMessage(job) {
      window.files = job.files;
      super.postMessage(job);
    }
  }, null));
  const source = changed("vbo", "let i = 0", "let = = 0");
  await openPaths(page, { "syntax.js": source });
  await page.click("#all-paths");
  await assert.rejects(checkAndTime(page), /has no WebGL in a worker/);
  const [right, wrong] = await page.evaluate(() => window.files.map(file => file.known?.mistake.reason ?? "well formed"));
  assert.equal(right, "well formed");
  assert.match(wrong, new RegExp(`^line ${lineOf(source, "let = =")}: SyntaxError`));
});
