// The parts of the start page that change: the lessons, the visitor's runs, and the files that are open.

/** @type {string[] | undefined} */
let builtInTitles;

/**
 * @param {string} title
 * @param {string} lesson as the flag takes it
 */
function lessonItem(title, lesson) {
  const item = document.createElement("li"), link = item.appendChild(document.createElement("a"));
  link.textContent = title;
  link.dataset.flags = new URLSearchParams({ lesson }).toString();
  return item;
}

function fillStartPage() {
  builtInTitles ??= program.lessonTitles();
  element("lessons").replaceChildren(...builtInTitles.map((title, at) => lessonItem(title, `${at + 1}`)));
  const own = openedFiles.lessons().map(({ title, path, waits }) => lessonItem(waits ? `${title} (waits for a model)` : title, path));
  element("own-lesson-list").replaceChildren(...own);
  element("own-lessons").hidden = own.length === 0;
  element("open-hand-ins").hidden = !handIns;
  listKeptRuns();
  setLastingFlags(lastingFlags);
}
