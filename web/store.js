// The browser's storage. Where it is switched off or full, the page works and remembers nothing.

/**
 * @template T
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(storage, name, otherwise) {
  try {
    return JSON.parse(window[storage].getItem(`vsexam ${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} name
 * @param {unknown} value
 */
export function keep(storage, name, value) {
  try {
    window[storage].setItem(`vsexam ${name}`, JSON.stringify(value));
  } catch {
    // Not remembering is no reason to stop the student.
  }
}
