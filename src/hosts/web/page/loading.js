// Says why the page does not start. It is a script of its own, in older JavaScript, so that it runs
// where the main script cannot.

/** @typedef {"loading" | "no-scripts" | "policy" | "damaged" | "old-browser" | "no-webassembly" | "memory"} LoadingState */

/** @type {LoadingState} */
let loadingState = "no-scripts";

/**
 * Shows one of the loading screen's texts. The one for "no-scripts" is there without any script.
 * @param {LoadingState} state
 */
function setLoadingState(state) {
  loadingState = state;
  for (const text of document.querySelectorAll("[data-state]")) {
    text.toggleAttribute("hidden", text.getAttribute("data-state") !== state);
  }
}

/** The main script calls `abort` on this when it starts. */
const waitForMainScript = new AbortController();

setLoadingState("loading");
// A browser that cannot read the main script throws a syntax error.
addEventListener("error", () => waitForMainScript.signal.aborted || setLoadingState("old-browser"));
addEventListener("load", () => {
  if (waitForMainScript.signal.aborted || loadingState !== "loading") return;
  setLoadingState(document.getElementById("end-of-file") ? "no-scripts" : "damaged");
});
