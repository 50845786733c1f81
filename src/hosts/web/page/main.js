// @ts-nocheck
// Starts the program, and shows what the address asks for.

import * as program from "cuberace";
import { element } from "./dom.js";
import { listenForFiles } from "./dropping.js";
import { listenForHandIns } from "./hand-ins.js";
import { listenForLinks, showHistoryEntry } from "./navigation.js";
import { loadProgram, unpack } from "./program.js";
import { showScreenOfPlace } from "./routes.js";
import { crashed, showNotice } from "./screens.js";
import { fillStartPage } from "./start-page.js";

const tellLoadingScreen = detail => dispatchEvent(new CustomEvent("loading-state", { detail }));

async function main() {
  tellLoadingScreen("loading");
  const obstacle = await loadProgram();
  if (obstacle) return tellLoadingScreen(obstacle);
  element("version").textContent = program.version();
  element("close-notice").onclick = () => showNotice(null);
  element("licences").ontoggle = async ({ target }) => {
    target.querySelector("pre").textContent ||= await unpack("licences-data").text();
  };
  element("start").addEventListener("show", () => crashed || fillStartPage());
  listenForLinks(showScreenOfPlace);
  listenForFiles();
  listenForHandIns();
  showHistoryEntry();
}

main();
