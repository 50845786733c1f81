// Sends the files that are dropped, chosen or pasted to a report, to the lecture or to the editor.

import * as program from "cuberace";
import { element } from "./dom.js";
import { openScripts } from "./editor/editor.js";
import { contentsOf } from "./given-files.js";
import { joinHandIns, showsHandIns } from "./hand-ins.js";
import { navigate, place, showPlace } from "./navigation.js";
import { decodePictures, isPicture, keepPictures } from "./pictures.js";
import { openedFiles } from "./program.js";
import { showNotice } from "./screens.js";
import { lecture } from "./shown-lecture.js";
import { fillStartPage } from "./start-page.js";
/** @import { GivenFile } from "./given-files.js" */

/** A file is in memory several times over while it is read, and a phone has little. */
const MOST_MIB = { model: 64, all: 256 };

/** The other kinds of model are taken too, so that the message can say what they are. */
const isModel = (/** @type {GivenFile} */ { path }) => /\.(obj|ply|stl|gltf|glb|fbx)$/i.test(path);
const isLesson = (/** @type {GivenFile} */ { path }) => /\.(md|markdown)(\.txt)?$/i.test(path);
const isScript = (/** @type {GivenFile} */ { path }) => /\.m?js(\.txt)?$/i.test(path);
const folderCount = (/** @type {GivenFile} */ { path }) => path.split("/").length - 1;

let pastedCount = 0;

function refuseWhileRunning() {
  if (document.documentElement.dataset.screen === "running") throw "Stop the comparison first, or wait for it to end.";
}

/** @param {GivenFile[]} given */
function refuseTooLarge(given) {
  if (given.reduce((sum, { file }) => sum + file.size, 0) > MOST_MIB.all << 20) {
    throw `These files are larger than the page's limit of ${MOST_MIB.all} MiB.`;
  }
}

/** @param {GivenFile[]} given */
export async function openFiles(given) {
  if (given.length === 0) return;
  refuseWhileRunning();
  showNotice(null);
  if (given.every(item => isScript(item) && folderCount(item) === 0)) return openScripts(given.map(({ file }) => file));
  given.sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
  // A loose file that came after one of its name in a folder would count as a new version of it.
  const forLecture = given.filter(item => isModel(item) || isLesson(item)).sort((a, b) => folderCount(a) - folderCount(b));
  const loose = forLecture.filter(item => folderCount(item) === 0);

  keepPictures(given);
  const mayCompleteLesson = given.some(isPicture) && openedFiles.lessons().length > 0;

  const files = await readResultsFiles(given), notes = [];
  try {
    const whyNone = files.whyNoResults();
    // A folder with no results is a student without any. A loose file with none is a wrong choice.
    if (!whyNone || (showsHandIns() && given.every(item => folderCount(item) > 0))) {
      // Models and lessons in a class's folders are the students', and not for the lecture.
      const { models, lessons } = await keepForLecture(loose);
      notes.push(joinHandIns(files));
      if (models.length + lessons.length > 0) notes.push("The models and lessons are kept for the lecture. You find them from the start page.");
    } else if (forLecture.length > 0 || mayCompleteLesson) {
      notes.push(...await openInLecture(forLecture));
    } else {
      notes.push(whyNone);
    }
  } finally {
    files.free();
  }
  if (notes.some(Boolean)) showNotice(notes.filter(Boolean).join("\n"));
}

/** @param {string} text */
export function openPastedText(text) {
  refuseWhileRunning();
  const files = new program.ResultsFiles();
  try {
    files.add(`pasted-${pastedCount + 1}.txt`, new TextEncoder().encode(text));
    const whyNone = files.whyNoResults();
    if (whyNone) throw whyNone;
    pastedCount++;
    showNotice(joinHandIns(files));
  } finally {
    files.free();
  }
}

/** @param {GivenFile[]} given */
async function readResultsFiles(given) {
  const needed = new Set(given.filter(({ path }) => program.mayHoldResults(path)));
  refuseTooLarge([...needed]);
  const files = new program.ResultsFiles();
  // Of two loose runs, the older file is the one before. A folder's own names give its order.
  const time = (/** @type {GivenFile} */ item) => (folderCount(item) === 0 ? item.file.lastModified : 0);
  const oldestFirst = [...given].sort((a, b) => time(a) - time(b));
  for (const item of oldestFirst) files.add(item.path, needed.has(item) ? await contentsOf(item.file) : new Uint8Array());
  return files;
}

/**
 * A bad file spoils no other.
 * @param {GivenFile[]} given
 * @returns the paths that they are kept under, and what there is to say about them
 */
async function keepForLecture(given) {
  refuseTooLarge(given);
  /** @type {Record<"models" | "lessons" | "notes", string[]>} */
  const { models, lessons, notes } = { models: [], lessons: [], notes: [] };
  for (const [at, item] of given.entries()) {
    // Files from two folders can be chosen together, and the browser tells neither folder.
    const twins = given.slice(0, at).filter(other => other.path === item.path).length;
    const path = twins > 0 ? item.path.replace(/(?=\.\w+(\.txt)?$)/i, ` (${twins + 1})`) : item.path;
    try {
      if (item.file.size > MOST_MIB.model << 20) throw `${path} is larger than the page's limit of ${MOST_MIB.model} MiB.`;
      const contents = await contentsOf(item.file);
      if (isModel(item)) {
        const model = openedFiles.addModel(path, contents);
        models.push(model.path);
        notes.push(...model.notes);
      } else if (given.length === 1 || !program.isReadme(path, contents)) {
        lessons.push(openedFiles.addLesson(path, contents));
      }
    } catch (error) {
      if (typeof error !== "string") throw error;
      notes.push(error);
    }
  }
  return { models, lessons, pictures: await decodePictures(), notes };
}

/**
 * Shows the first lesson that these files make whole, or else the first model.
 * @param {GivenFile[]} given
 * @returns {Promise<string[]>} what there is to say about them
 */
async function openInLecture(given) {
  const waited = new Map(openedFiles.lessons().map(({ path, waits }) => [path, waits]));
  const { models, lessons, pictures, notes } = await keepForLecture(given);
  if (given.length + pictures.length === 0) return ["No open lesson names this picture."];
  const touched = openedFiles.lessons().filter(({ path, waits, pictures: named }) =>
    lessons.includes(path) || waits !== waited.get(path) || named.some(picture => pictures.includes(picture)));
  notes.push(...touched.flatMap(({ path, warnings }) => warnings.map(warning => `${path}: ${warning}.`)));
  for (const { path, waits } of touched) if (waits) notes.push(`${path} waits for a model.\n${waits}`);
  const lesson = touched.find(({ waits }) => !waits)?.path;

  const flags = new URLSearchParams(place.flags);
  const addressWaits = !element("problem").hidden && (flags.has("mesh") || flags.has("lesson"));
  if (lecture) {
    lecture.openModels(openedFiles, models);
    if (lesson) lecture.openLesson(openedFiles, lesson);
  } else if (addressWaits) {
    showPlace();
  } else if (lesson) {
    navigate(new URLSearchParams({ lesson }).toString());
  } else if (models.length > 0 && touched.length === 0) {
    navigate(new URLSearchParams({ mesh: models[0] }).toString());
  } else {
    fillStartPage();
  }
  return notes;
}
