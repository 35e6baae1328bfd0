// Punycode, as RFC 3492 defines it, with its use in domain names.

import { process } from './internal/process/object.js';
import { isCalledFromPackage } from './internal/util/call_sites.js';

const DIGITS = 'abcdefghijklmnopqrstuvwxyz0123456789';
const BASE = DIGITS.length;
const [T_MIN, T_MAX, SKEW, DAMP, INITIAL_BIAS, FIRST_EXTENDED] = [1, 26, 38, 700, 72, 0x80];
const MAX_INTEGER = 2 ** 31 - 1;
const PREFIX = 'xn--';

const overflow = () => new RangeError('Overflow: input needs wider integers to process');

/** @type {(position: number, bias: number) => number} The digit below which a number ends. */
const threshold = (position, bias) =>
  Math.min(Math.max(BASE * (position + 1) - bias, T_MIN), T_MAX);

/** @type {(delta: number, count: number, isFirst: boolean) => number} */
function nextBias(delta, count, isFirst) {
  let scaled = Math.floor(delta / (isFirst ? DAMP : 2));
  scaled += Math.floor(scaled / count);
  let bias = 0;
  for (; scaled > ((BASE - T_MIN) * T_MAX) / 2; bias += BASE)
    scaled = Math.floor(scaled / (BASE - T_MIN));
  return bias + Math.floor(((BASE - T_MIN + 1) * scaled) / (scaled + SKEW));
}

/** @param {string} text */
const toCodePoints = (text) => Array.from(text, (character) => Number(character.codePointAt(0)));

/** @param {number[]} codePoints */
const fromCodePoints = (codePoints) =>
  codePoints.map((codePoint) => String.fromCodePoint(codePoint)).join('');

/** @type {(delta: number, bias: number) => string} */
function writeNumber(delta, bias) {
  if (delta > MAX_INTEGER) throw overflow();
  let text = '';
  for (let rest = delta; ; ) {
    const limit = threshold(text.length, bias);
    if (rest < limit) return text + DIGITS[rest];
    text += DIGITS[limit + ((rest - limit) % (BASE - limit))];
    rest = Math.floor((rest - limit) / (BASE - limit));
  }
}

/** @param {string} text */
function encode(text) {
  const codePoints = toCodePoints(text);
  const basic = codePoints.filter((codePoint) => codePoint < FIRST_EXTENDED);
  const extended = [...new Set(codePoints)]
    .filter((codePoint) => codePoint >= FIRST_EXTENDED)
    .sort((a, b) => a - b);
  let output = basic.length > 0 ? `${fromCodePoints(basic)}-` : '';
  let [placed, previous, delta, bias] = [basic.length, FIRST_EXTENDED, 0, INITIAL_BIAS];
  for (const current of extended) {
    delta += (current - previous) * (placed + 1);
    for (const codePoint of codePoints) {
      if (codePoint < current) delta++;
      if (codePoint !== current) continue;
      output += writeNumber(delta, bias);
      bias = nextBias(delta, placed + 1, placed === basic.length);
      delta = 0;
      placed++;
    }
    delta++;
    previous = current + 1;
  }
  return output;
}

/** @param {string} text */
function decode(text) {
  const basicLength = Math.max(0, text.lastIndexOf('-'));
  const output = toCodePoints(text.slice(0, basicLength));
  if (output.some((codePoint) => codePoint >= FIRST_EXTENDED)) {
    throw new RangeError('Illegal input >= 0x80 (not a basic code point)');
  }
  let [codePoint, position, bias] = [FIRST_EXTENDED, 0, INITIAL_BIAS];
  for (let index = basicLength > 0 ? basicLength + 1 : 0; index < text.length; ) {
    let delta = 0;
    for (let place = 0, weight = 1; ; place++) {
      const digit = index < text.length ? DIGITS.indexOf(text[index++].toLowerCase()) : -1;
      if (digit < 0) throw new RangeError('Invalid input');
      delta += digit * weight;
      if (position + delta > MAX_INTEGER) throw overflow();
      if (digit < threshold(place, bias)) break;
      weight *= BASE - threshold(place, bias);
    }
    const count = output.length + 1;
    bias = nextBias(delta, count, output.length === basicLength);
    codePoint += Math.floor((position + delta) / count);
    position = (position + delta) % count;
    output.splice(position++, 0, codePoint);
  }
  return fromCodePoints(output);
}

/**
 * Converts each label of a domain name. In an email address, what is before the "@" stays.
 * @type {(name: string, convert: (label: string) => string) => string}
 */
function mapLabels(name, convert) {
  const start = name.indexOf('@') + 1;
  return (
    name.slice(0, start) +
    name
      .slice(start)
      .split(/[.\u3002\uff0e\uff61]/)
      .map(convert)
      .join('.')
  );
}

/** @param {string} name */
const toASCII = (name) =>
  mapLabels(name, (label) => (/[^\0-\x7f]/.test(label) ? PREFIX + encode(label) : label));

/** @param {string} name */
const toUnicode = (name) =>
  mapLabels(name, (label) =>
    label.startsWith(PREFIX) ? decode(label.slice(PREFIX.length).toLowerCase()) : label,
  );

// The warning is for those who can act on it, and not for the users of a package.
if (!isCalledFromPackage()) {
  const message = 'The `punycode` module is deprecated. Please use a userland alternative instead.';
  process.emitWarning(message, 'DeprecationWarning', 'DEP0040');
}

export default {
  version: '2.1.0',
  ucs2: { decode: toCodePoints, encode: fromCodePoints },
  decode,
  encode,
  toASCII,
  toUnicode,
};
