/** @type {WeakSet<object>} */
const marked = new WeakSet();

/** @param {any} value */
export function markAsUntransferable(value) {
  if (Object(value) === value) marked.add(value);
}

/** @param {any} value */
export function isMarkedAsUntransferable(value) {
  return marked.has(value);
}
