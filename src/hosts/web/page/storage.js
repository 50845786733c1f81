// The browser's storage, or this page's memory where that is full or missing.

/**
 * What the storage did not take, because it is full or a sandboxed frame has none.
 * @type {Map<string, string>}
 */
export const notStored = new Map();

/** @returns {Map<string, string>} */
export function keptEntries() {
  try {
    return new Map([...Object.entries(localStorage), ...notStored]);
  } catch {
    return notStored;
  }
}

/**
 * @param {string} key
 * @param {string} value
 * @returns {boolean} whether it outlasts the page
 */
export function keepEntry(key, value) {
  try {
    localStorage.setItem(key, value);
    notStored.delete(key);
  } catch {
    notStored.set(key, value);
  }
  return !notStored.has(key);
}

/** @param {string} key */
export function forgetEntry(key) {
  notStored.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // There is no storage, and so nothing in it.
  }
}
