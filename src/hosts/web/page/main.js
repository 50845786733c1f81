// @ts-nocheck
// Starts the program, and shows what the address asks for. packaging/join-page joins the scripts
// into one module, with this one last.

/** What src/hosts/web exports. */
const program = wasm_bindgen;
let programMemory;

async function main() {
  waitForMainScript.abort();
  programMemory = await loadProgram();
  if (typeof programMemory === "string") return setLoadingState(programMemory);
  openedFiles = new program.OpenedFiles();
  element("version").textContent = program.version();
  element("close-notice").onclick = () => showNotice(null);
  element("licences").ontoggle = async ({ target }) => {
    target.querySelector("pre").textContent ||= await unpack("licences-data").text();
  };
  listenForLinks();
  listenForFiles();
  listenForHandIns();
  showHistoryEntry();
}

main();
