// Takes the files and folders that are dropped or chosen, and the text that is pasted.

import * as program from "cuberace";
import { browser } from "./browser.js";
import { element } from "./dom.js";
import { openFiles, openPastedText } from "./opening.js";
import { nameBox, resultsBox } from "./own-run.js";
import { noticing } from "./screens.js";
/** @import { GivenFile } from "./given-files.js" */

/**
 * A file or a folder, in the shape of the newer of the browsers' two interfaces.
 * @typedef {{ kind: "file", name: string, getFile(): Promise<File> }
 *   | { kind: "directory", name: string, values(): AsyncIterable<FileOrFolder> }} FileOrFolder
 */

/** @param {File} file */
const withoutFolder = file => ({ path: file.name, file });

/**
 * @param {FileSystemEntry} entry of the older interface
 * @returns {FileOrFolder}
 */
function fromEntry(entry) {
  const { name } = entry;
  if (entry.isFile) {
    return { kind: "file", name, getFile: () => new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)) };
  }
  async function* values() {
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @returns {Promise<FileSystemEntry[]>} */
    const readSome = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let some; (some = await readSome()).length > 0; ) yield* some.map(fromEntry);
  }
  return { kind: "directory", name, values };
}

/**
 * Chromium's older interface fails in a page that was opened from disk. The newer one is in no
 * other browser, and a course site's frame may forbid it.
 * @param {DataTransferItem & { getAsFileSystemHandle?(): Promise<FileOrFolder> }} item
 * @returns {Promise<FileOrFolder> | FileOrFolder | undefined} nothing if it is no folder
 */
function folderOf(item) {
  const entry = item.webkitGetAsEntry();
  if (!entry?.isDirectory) return undefined;
  return location.protocol === "file:" && item.getAsFileSystemHandle ? item.getAsFileSystemHandle() : fromEntry(entry);
}

/**
 * Adds a file, or a folder with all that is in it. Hidden folders such as `.git` are not walked through.
 * @param {FileOrFolder} found
 * @param {string} path
 * @param {GivenFile[]} given
 */
async function gather(found, path, given) {
  if (given.length === program.mostFiles()) throw `There are more files than the page's limit of ${given.length}.`;
  try {
    if (found.kind === "file") return void given.push({ path, file: await found.getFile() });
    // An empty folder is a student who handed in nothing.
    given.push({ path: `${path}/`, file: new File([], found.name) });
    for await (const inner of found.values()) {
      if (!program.isHidden(inner.name)) await gather(inner, `${path}/${inner.name}`, given);
    }
  } catch (error) {
    throw error instanceof DOMException ? `Cannot read ${path}: ${error.message}` : error;
  }
}

/** @param {DataTransfer} transfer */
async function openDropped(transfer) {
  // The browser takes the items away at the first await.
  const dropped = [...transfer.items].map(item => ({ folder: folderOf(item), file: item.getAsFile() }));
  /** @type {GivenFile[]} */
  const given = [];
  for (const item of dropped) {
    const folder = await item.folder;
    if (folder) await gather(folder, folder.name, given);
    else if (item.file) given.push(withoutFolder(item.file));
  }
  await openFiles(given);
}

export function listenForFiles() {
  const chooser = /** @type {HTMLInputElement} */ (element("files"));
  for (const button of document.querySelectorAll(".choose")) button.addEventListener("click", browser.chooseFiles);
  chooser.onchange = noticing(() => {
    const given = [...chooser.files ?? []].map(withoutFolder);
    // So that the same file can be chosen again.
    chooser.value = "";
    return openFiles(given);
  });

  const marks = document.documentElement.classList;
  addEventListener("dragover", event => {
    event.preventDefault();
    marks.toggle("dragging", Boolean(event.dataTransfer?.types.includes("Files")));
  });
  addEventListener("dragleave", () => marks.remove("dragging"));
  addEventListener("drop", noticing((/** @type {DragEvent} */ event) => {
    event.preventDefault();
    marks.remove("dragging");
    return event.dataTransfer && openDropped(event.dataTransfer);
  }));

  addEventListener("paste", noticing((/** @type {ClipboardEvent} */ event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || !element("editor").hidden || event.target === nameBox || event.target === resultsBox) return;
    event.preventDefault();
    openPastedText(text);
  }));
  // A phone's keyboard may put text in with no paste event.
  for (const box of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(".paste"))) {
    box.onchange = noticing(() => {
      const text = box.value;
      box.value = "";
      openPastedText(text);
    });
  }
}
