// Which screen a place shows.

import * as program from "cuberace";
import { browser } from "./browser.js";
import { showComparison } from "./comparison.js";
import { showEditor } from "./editor/editor.js";
import { handIns, showHandIns, showsHandIns } from "./hand-ins.js";
import { isForgotten } from "./kept-runs.js";
import { showLecture } from "./lecture.js";
import { notePlace, place, setLastingFlags } from "./navigation.js";
import { showOwnRun } from "./own-run.js";
import { guarded, showNotice, showProblem } from "./screens.js";
import { showStart } from "./start-page.js";

export function showScreenOfPlace() {
  try {
    setLastingFlags("");
    const flags = new URLSearchParams(place.flags);
    // The editor takes its flags as text, so that a wrong one can be mended there.
    if (flags.has("edit")) return void guarded(showEditor)(place.flags);
    const address = new program.Address(browser, [...flags.keys()], [...flags.values()]);
    setLastingFlags(place.flags);
    if (address.note()) showNotice(address.note(), 8);
    if (place.ownRun && isForgotten(place.ownRun)) {
      notePlace({ flags: place.flags }, "replaceState");
      showNotice("That run has been forgotten.", 8);
    }
    if (place.handIns && !showsHandIns()) showNotice("Those results files are no longer open, because the page keeps no student's file. Open them again.");
    if (place.ownRun) showOwnRun(place.ownRun);
    else if (handIns && place.handIns && showsHandIns()) showHandIns(handIns, place.handIns);
    else if (["comparison", "costs"].includes(address.screen())) showComparison(address);
    else if (address.screen() === "lecture") showLecture(address);
    else showStart(address);
    address.free();
  } catch (error) {
    showProblem(error);
  }
}
