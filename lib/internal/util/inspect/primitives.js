// Strings, numbers and property names as `inspect` writes them.

/** @typedef {import('./printer.js').Printer} Printer */

const NEEDS_CARE = /[\x00-\x1f'\\\x7f-\x9f\ud800-\udfff]/;
const ESCAPED = /[\x00-\x1f\\\x7f-\x9f\p{Surrogate}]/gu;
const IDENTIFIER = /^[a-zA-Z_]\w*$/;
const SHORTEST_SPLIT_STRING = 17;

/** @type {Record<string, string>} */
const SHORT_ESCAPES = {
  '\b': '\\b',
  '\t': '\\t',
  '\n': '\\n',
  '\f': '\\f',
  '\r': '\\r',
  '\\': '\\\\',
};

/** @param {string} character */
function escapeCharacter(character) {
  const hex = character.charCodeAt(0).toString(16);
  if (hex.length > 2) return `\\u${hex}`;
  return SHORT_ESCAPES[character] ?? `\\x${hex.toUpperCase().padStart(2, '0')}`;
}

/** @param {string} text */
export function escape(text) {
  return text.replace(ESCAPED, escapeCharacter).replaceAll("'", "\\'");
}

/**
 * Uses the first kind of quote that the text does not contain.
 * @param {string} text
 */
export function quote(text) {
  if (!NEEDS_CARE.test(text)) return `'${text}'`;
  if (text.includes("'")) {
    if (!text.includes('"')) return `"${text.replace(ESCAPED, escapeCharacter)}"`;
    if (!text.includes('`') && !text.includes('${')) {
      return `\`${text.replace(ESCAPED, escapeCharacter)}\``;
    }
  }
  return `'${escape(text)}'`;
}

/** @param {string} key */
export const isBareKey = (key) => key !== '__proto__' && IDENTIFIER.test(key);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @type {(printer: Printer, value: string) => string} */
export function showString(printer, value) {
  const excess = value.length - printer.maxStringLength;
  const text = excess > 0 ? value.slice(0, printer.maxStringLength) : value;
  const isLong =
    text.length >= SHORTEST_SPLIT_STRING && text.length > printer.breakLength - printer.indent - 4;
  if (isLong) printer.lineBreaks++;
  const shown =
    isLong && printer.compact !== true
      ? text
          .split(/(?<=\n)/)
          .map((line) => printer.stylize(quote(line), 'string'))
          .join(` +\n${' '.repeat(printer.indent + 2)}`)
      : printer.stylize(quote(text), 'string');
  return excess > 0 ? `${shown}... ${counted(excess, 'more character')}` : shown;
}

/** @param {string} digits With an optional sign and fraction. */
function separateThousands(digits) {
  const [whole, fraction] = digits.split('.');
  const firstEnd = whole[0] === '-' ? 2 + ((whole.length - 2) % 3) : 1 + ((whole.length - 1) % 3);
  const grouped = whole.slice(0, firstEnd) + whole.slice(firstEnd).replace(/.../g, '_$&');
  return fraction === undefined ? grouped : `${grouped}.${fraction.replace(/...(?!$)/g, '$&_')}`;
}

/** @type {(value: number, isSeparated: boolean) => string} */
export function numberText(value, isSeparated) {
  if (value === 0) return Object.is(value, -0) ? '-0' : '0';
  const text = `${value}`;
  return isSeparated && Number.isFinite(value) && !text.includes('e')
    ? separateThousands(text)
    : text;
}

/** @type {(value: bigint, isSeparated: boolean) => string} */
export function bigIntText(value, isSeparated) {
  return `${isSeparated ? separateThousands(`${value}`) : value}n`;
}
