// The screen on which a visitor writes their own paths: its tabs, its files and its button.

const pathNameBox = /** @type {HTMLInputElement} */ (element("path-name"));

/** The name of the path whose code is on show. */
let shownDraft = "";

/** @returns {Promise<Record<string, string>>} the source of each starting point */
const startingPoints = () => unpack("starts-data").json();

/** @param {string} flags as in an address. They fill the fields, and run nothing. */
async function showEditor(flags) {
  const signal = showScreen("editor");
  document.title = "Your own path · cuberace";
  setLastingFlags(flags);
  fillFlagFields(flags);
  onClose(signal, () => {
    if (!editorRun.signal.aborted) clearOutcome();
  });
  await showSomeDraft(keptEntries().get(SHOWN_DRAFT_KEY));
  if (signal.aborted) return;
  listenToCodeBox(signal);
  listenToEditor(signal);
  const canvas = /** @type {HTMLCanvasElement} */ (element("wanted"));
  element("editor-renderer").textContent = drawPreview(new URLSearchParams(flags).get("api") ?? "auto", canvas);
}

/** @param {string} [wanted] */
async function showSomeDraft(wanted = "") {
  const drafts = keptDrafts();
  showDraft(drafts.has(wanted) ? wanted : [...drafts.keys()][0] ?? addDraft("mine", (await startingPoints()).vbo));
}

/** @param {string} name */
function showDraft(name) {
  const source = keptDrafts().get(name);
  if (source === undefined) return;
  shownDraft = pathNameBox.value = name;
  // The same text again would only lose the caret and Undo.
  if (codeBox.value !== source) showCode(source);
  keepEntry(SHOWN_DRAFT_KEY, name);
  element("draft-not-kept").hidden = !notStored.has(DRAFT_KEY + name);
  element("deleted").hidden = true;
  listDrafts();
}

function listDrafts() {
  const names = [...keptDrafts().keys()], hadFocus = element("paths").contains(document.activeElement);
  const tabs = names.map(name => build("button", { ariaPressed: `${name === shownDraft}`, onclick: () => showDraft(name) }, name));
  element("paths").replaceChildren(...tabs);
  if (hadFocus) tabs[names.indexOf(shownDraft)].focus();
  element("all-paths-label").hidden = names.length < 2;
}

function renameDraft() {
  const name = draftName(pathNameBox.value), old = shownDraft;
  if (name !== old && keptDrafts().has(name)) {
    showNotice(`You have a path with the name ${name} already.`, 8);
    return showDraft(old);
  }
  forgetDraft(old);
  keepDraft(name, codeBox.value);
  showDraft(name);
}

async function deleteDraft() {
  const [name, source] = [shownDraft, codeBox.value];
  forgetDraft(name);
  await showSomeDraft();
  element("deleted").replaceChildren(`${name} is deleted. `, linkButton("Bring it back", () => showDraft(addDraft(name, source))));
  element("deleted").hidden = false;
}

function saveDraft() {
  browser.save(shownDraft, codeBox.value);
  showNotice(`Look for ${shownDraft} in your downloads. If it is not there, this site or app blocks them. Then copy your code from the editor.`, 8);
}

/**
 * Each file becomes a path of its own. None is run.
 * @param {File[]} files
 */
async function openScripts(files) {
  for (const { name, size } of files) program.checkSourceSize(name, size);
  for (const file of files) keepEntry(SHOWN_DRAFT_KEY, addDraft(file.name, program.readSource(await contentsOf(file))));
  if (element("editor").hidden) navigate("edit");
  else await showSomeDraft(keptEntries().get(SHOWN_DRAFT_KEY));
}

/** @param {AbortSignal} signal */
function listenToEditor(signal) {
  /** @type {(id: string, type: string, handler: (event: any) => unknown) => void} */
  const on = (id, type, handler) => element(id).addEventListener(type, noticing(handler), { signal });

  on("code", "input", () => (element("draft-not-kept").hidden = keepDraft(shownDraft, codeBox.value)));
  on("path-name", "change", renameDraft);
  on("save-path", "click", saveDraft);
  on("delete-path", "click", deleteDraft);
  on("new-path", "click", async () => {
    const { value } = /** @type {HTMLSelectElement} */ (element("starting-point"));
    showDraft(addDraft(value === "empty" ? "mine" : `my-${value}`, (await startingPoints())[value]));
    codeBox.focus();
  });
  on("check-and-time", "click", () => {
    const takesAll = /** @type {HTMLInputElement} */ (element("all-paths")).checked;
    const drafts = [...keptDrafts()].filter(([name]) => takesAll || name === shownDraft);
    markLines([]);
    return checkAndTime(drafts.map(([name, source]) => ({ name, source })));
  });
  addEventListener("keydown", event => {
    if (event.repeat && event.key === "Enter") return;
    const isCommand = event.ctrlKey || event.metaKey, isInField = event.target instanceof Element && event.target.matches("#run-paths input");
    if (event.key === "Enter" && (isCommand || isInField)) element("check-and-time").click();
    else if (event.key === "s" && isCommand) saveDraft();
    else return;
    event.preventDefault();
  }, { signal });
  // Another tab has changed a path, and this one must not write its older text over that.
  addEventListener("storage", ({ key }) => key?.startsWith(DRAFT_KEY) && showSomeDraft(shownDraft), { signal });
}
