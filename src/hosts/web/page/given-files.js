// A file that the visitor has dropped or chosen.

/** @typedef {{ path: string, file: File }} GivenFile The path has folders only if a folder was dropped. */

/** @param {File} file */
export async function contentsOf(file) {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (error) {
    throw `Cannot read ${file.name}: ${error instanceof Error ? error.message : error}`;
  }
}
