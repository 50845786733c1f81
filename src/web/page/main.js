// Starts the program, and shows what the address asks for. packaging/web joins the scripts into one
// module, with this one last.

/** What src/web exports. */
const program = wasm_bindgen;
let programMemory;
/** The flags of the screen on show. They are the address's, unless a frame forbids changing that. */
let query = location.search;
/** The part of a good address that holds for the whole visit. */
let lastingFlags = "";

/** The contents of an element that holds gzip in base 64. */
function unpack(id) {
  const text = atob(element(id).textContent), bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

function changeHistory(how, state, address) {
  try {
    history[how](state, "", address);
  } catch {
    // A course site's frame may forbid it. All else still works.
  }
}

const queryFor = flags => `?${[flags, lastingFlags].filter(Boolean).join("&")}`;

function setLastingFlags(flags) {
  lastingFlags = new URLSearchParams(flags.filter(([name]) => ["api", "max-memory"].includes(name))).toString();
  for (const link of document.querySelectorAll("a[data-flags]")) link.href = queryFor(link.dataset.flags);
}

function navigate(flags) {
  query = queryFor(flags);
  changeHistory("pushState", null, query);
  return followAddress();
}

const followAddress = guarded(() => {
  const flags = new URLSearchParams(query);
  setLastingFlags([]);
  showNotice(null);
  const address = new program.Address(browser, [...flags.keys()], [...flags.values()]);
  setLastingFlags([...flags]);
  showNotice(address.note(), 8);
  ({ start: showStart, lecture: showLecture, comparison: showComparison })[address.screen()](address);
  address.free();
});

function listen() {
  addEventListener("click", event => {
    const link = event.target.closest("a[data-flags]");
    if (!link || crashed || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(link.dataset.flags);
  });
  addEventListener("popstate", guarded(({ state }) => {
    // A link to a place inside a report changes only the part after the #.
    if (location.hash && location.search === query) return;
    query = location.search;
    if (crashed) location.reload();
    else if (state?.report && lastReport) showReport(lastReport);
    else followAddress();
  }));
  element("last-report").onclick = guarded(event => {
    event.preventDefault();
    showReport(lastReport, "pushState");
  });
  element("again").onclick = () => (new URLSearchParams(query).has("bench") ? followAddress() : navigate("bench"));
  element("close-notice").onclick = () => showNotice(null);
  element("licences").ontoggle = async ({ target }) => {
    target.querySelector("pre").textContent ||= await unpack("licences-data").text();
  };
  listenForFiles();
}

async function main() {
  try {
    programMemory = (await wasm_bindgen({ module_or_path: await unpack("program-data").arrayBuffer() })).memory;
  } catch (error) {
    element("loading-text").textContent =
      `This browser cannot start cuberace. It needs WebAssembly, and Chrome 96, Firefox 113 or Safari 16.4, or later. (${error})`;
    return;
  }
  element("version").textContent = program.version();
  element("lessons").append(...program.lessonTitles().map((title, at) => {
    const item = document.createElement("li"), link = item.appendChild(document.createElement("a"));
    link.textContent = title;
    link.dataset.flags = `lesson=${at + 1}`;
    return item;
  }));
  listen();
  followAddress();
}

main();
