// Files that are dropped or chosen: results, models and lessons.

/** A file is in memory several times over while it is read, and a phone has little. */
const MOST_MIB = { model: 64, all: 256 };
const MOST_FILES = 10_000;

const isModel = file => /\.obj$/i.test(file.name);
const isLesson = file => /\.(md|markdown)(\.txt)?$/i.test(file.name);
const holdsResults = file => /\.(json|json\.txt|zip)$/i.test(file.name);

/** Takes `{ path, file }` for each file. */
async function openFiles(items) {
  if (items.length === 0) return;
  if (document.documentElement.dataset.screen === "running") throw "Stop the comparison first, or wait for it to end.";
  showNotice(null);
  const files = items.map(item => item.file);
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_MIB.all << 20) {
    throw `These files are larger than the page's limit of ${MOST_MIB.all} MiB.`;
  }
  const forLecture = files.filter(file => isModel(file) || isLesson(file));
  await (forLecture.length > 0 && !files.some(holdsResults) ? openInLecture(forLecture) : openResults(items));
}

async function contentsOf(file) {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (error) {
    throw `Cannot read ${file.name}: ${error.message}`;
  }
}

async function openResults(items) {
  const files = new program.ResultsFiles();
  items.sort((a, b) => (a.path < b.path ? -1 : 1));
  for (const { path, file } of items) files.add(path, await contentsOf(file));
  showReport(files.report(), "pushState");
}

async function openInLecture(files) {
  for (const file of files) {
    if (file.size > MOST_MIB.model << 20) throw `${file.name} is larger than the page's limit of ${MOST_MIB.model} MiB.`;
    openedFiles.set(file.name, await contentsOf(file));
  }
  // The address may have been waiting for one of these.
  const named = [...new URLSearchParams(location.search).values()].join();
  if (!lecture && files.some(file => named.includes(file.name))) return followAddress();
  if (!lecture) await navigate("view=compare");
  const lessons = files.filter(isLesson);
  if (lessons.length > 0) lessons.forEach(file => lecture?.openLesson(file.name));
  else lecture?.openModel(files[0].name);
}

/** Adds the files of a dropped file or folder to `items`. */
async function gather(entry, items) {
  const ask = method => new Promise((resolve, reject) => method(resolve, error => reject(`Cannot read ${entry.name}: ${error.message}`)));
  if (entry.isFile) {
    if (items.length === MOST_FILES) throw `There are more files than the page's limit of ${MOST_FILES}.`;
    return items.push({ path: entry.fullPath.slice(1), file: await ask(entry.file.bind(entry)) });
  }
  const reader = entry.createReader();
  for (let some; (some = await ask(reader.readEntries.bind(reader))).length > 0; ) {
    for (const inner of some) await gather(inner, items);
  }
}

function listenForFiles() {
  const loose = file => ({ path: file.name, file });
  element("choose").onclick = browser.chooseFiles;
  element("files").onchange = noticing(({ target }) => {
    const items = [...target.files].map(loose);
    // So that the same file can be chosen again.
    target.value = "";
    return openFiles(items);
  });
  const marks = document.documentElement.classList;
  addEventListener("dragover", event => {
    event.preventDefault();
    marks.toggle("dragging", event.dataTransfer.types.includes("Files"));
  });
  addEventListener("dragleave", () => marks.remove("dragging"));
  addEventListener("drop", noticing(async event => {
    event.preventDefault();
    marks.remove("dragging");
    const dropped = [...event.dataTransfer.items].filter(item => item.kind === "file");
    const items = [];
    // The browser takes these away at the first await.
    for (const [entry, file] of dropped.map(item => [item.webkitGetAsEntry(), item.getAsFile()])) {
      if (entry?.isDirectory) await gather(entry, items);
      else items.push(loose(file));
    }
    await openFiles(items);
  }));
}
