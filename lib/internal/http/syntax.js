// What HTTP allows in the parts of a message that we send.

const TOKEN = /^[\^_`a-zA-Z\-0-9!#$%&'*+.|~]+$/;
const NOT_FIELD_TEXT = /[^\t\x20-\x7e\x80-\xff]/;
const MAX_REMEMBERED_NAMES = 512;
const MAX_REMEMBERED_LENGTH = 64;

/** @type {Map<string, string>} A program uses few names, each of them over and over. */
const keys = new Map();

/**
 * The one copy of a text that V8 keeps for property names, which costs nothing to compare.
 * @param {string} text
 */
export function intern(text) {
  return Object.keys({ [text]: true })[0];
}

/** @param {string} text */
export function isToken(text) {
  return TOKEN.test(text);
}

/** @param {string} text A header's value or a status message. */
export function hasInvalidCharacter(text) {
  return NOT_FIELD_TEXT.test(text);
}

/**
 * A header's name in lower case, or undefined if it is not a valid name.
 * @param {string} name
 */
export function headerKey(name) {
  let key = keys.get(name);
  if (key !== undefined || !TOKEN.test(name)) return key;
  if (name.length > MAX_REMEMBERED_LENGTH) return name.toLowerCase();
  key = intern(name.toLowerCase());
  if (keys.size === MAX_REMEMBERED_NAMES) keys.clear();
  keys.set(name, key);
  return key;
}

/**
 * The items of a comma-separated header, in lower case.
 * @param {string} value
 */
export function listItems(value) {
  return value.split(',').map((item) => item.trim().toLowerCase());
}
