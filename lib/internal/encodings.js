// Node's names for bytes as text, numbered as in src/support/encoding.h.

export const UTF8 = 0;
export const LATIN1 = 1;
export const ASCII = 2;
export const UTF16LE = 3;
export const HEX = 4;
export const BASE64 = 5;
export const BASE64URL = 6;

/** No text at all: C++ returns an ArrayBuffer. */
export const BYTES = 7;

const NAMES = ['utf8', 'latin1', 'ascii', 'utf16le', 'hex', 'base64', 'base64url'];

/** @type {Map<string, number>} */
const NUMBERS = new Map([
  ['utf-8', UTF8],
  ['binary', LATIN1],
  ['utf-16le', UTF16LE],
  ['ucs2', UTF16LE],
  ['ucs-2', UTF16LE],
]);
for (const [number, name] of NAMES.entries()) NUMBERS.set(name, number);

/**
 * The number of an encoding in any spelling, or undefined if there is no such encoding.
 * @param {unknown} name
 */
export function encodingNumber(name) {
  if (name === 'utf8' || name === 'utf-8') return UTF8;
  if (name === 'base64') return BASE64;
  if (name === 'hex') return HEX;
  if (name === 'latin1') return LATIN1;
  if (typeof name !== 'string') return undefined;
  return NUMBERS.get(name) ?? NUMBERS.get(name.toLowerCase());
}

/**
 * The usual spelling of an encoding, "utf8" if none is given, or undefined if it is unknown.
 * @param {unknown} name
 */
export function normalizeEncoding(name) {
  if (name === undefined || name === null || name === '') return 'utf8';
  const number = encodingNumber(name);
  return number === undefined ? undefined : NAMES[number];
}

/** @param {number} number */
export function encodingName(number) {
  return NAMES[number];
}
