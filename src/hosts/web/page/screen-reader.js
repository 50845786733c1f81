// Keeps the lecture's words as HTML that is not seen; src/hosts/web/screen_reader.rs is the other side.

import { element } from "./dom.js";
import { lecture } from "./shown-lecture.js";
/** @import * as program from "cuberace" */

/**
 * A screen reader starts again when the text that it is reading is written again.
 * @param {Element} target
 * @param {string} text
 */
function setTextIfNew(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Tab does not stop at it.
 * @param {bigint} id
 */
function unseenButton(id) {
  const button = Object.assign(document.createElement("button"), { tabIndex: -1, onclick: () => lecture?.press(id) });
  button.dataset.button = id.toString();
  return button;
}

/**
 * @param {string} lesson the slide or the caption, which is read aloud when it changes
 * @param {program.ScreenItem[]} items the rest, which waits until the reader goes to it
 */
export function describeLecture(lesson, items) {
  setTextIfNew(element("lesson-text"), lesson);
  const list = element("screen-items");
  for (const [at, item] of items.entries()) {
    const { text, button, pressed } = item;
    item.free();
    let shown = /** @type {HTMLElement | undefined} */ (list.children[at]);
    // A button that the reader is on must not turn into another.
    if (!shown || shown.dataset.button !== button?.toString()) {
      const fresh = button === undefined ? document.createElement("p") : unseenButton(button);
      if (shown) shown.replaceWith(fresh);
      else list.append(fresh);
      shown = fresh;
    }
    setTextIfNew(shown, text);
    if (pressed !== shown.hasAttribute("aria-pressed")) shown.ariaPressed = pressed ? "true" : null;
  }
  while (list.children.length > items.length) list.lastChild?.remove();
}
