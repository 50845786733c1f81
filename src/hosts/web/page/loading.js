// Says why the page does not start. It is a script of its own, in older JavaScript, so that it runs
// where the main script cannot.

/** @typedef {"loading" | "no-scripts" | "policy" | "damaged" | "old-browser" | "no-webassembly" | "memory"} LoadingState */

/** Whether the page is still waiting for its main script, with nothing wrong so far. */
let isWaiting = true;

/**
 * Shows one of the loading screen's texts. The one for "no-scripts" is there without any script.
 * @param {LoadingState} state
 */
function showLoadingState(state) {
  for (const text of document.querySelectorAll("[data-state]")) {
    text.toggleAttribute("hidden", text.getAttribute("data-state") !== state);
  }
}

/** @param {LoadingState} state */
function endWaiting(state) {
  isWaiting = false;
  showLoadingState(state);
}

showLoadingState("loading");
// The main script sends this when it starts, and again if it cannot go on.
addEventListener("loading-state", event => endWaiting(/** @type {CustomEvent<LoadingState>} */ (event).detail));
// A browser that cannot read the main script throws a syntax error.
addEventListener("error", () => isWaiting && endWaiting("old-browser"));
addEventListener("load", () => isWaiting && endWaiting(document.getElementById("end-of-file") ? "no-scripts" : "damaged"));
