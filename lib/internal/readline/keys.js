// Turns what a terminal sends into 'keypress' events.

import decoders from '../../string_decoder.js';
import { clearTimeout, setTimeout } from '../loop/timers.js';

/**
 * @typedef {object} Key
 * @property {string} [sequence]
 * @property {string} [name]
 * @property {boolean} [ctrl]
 * @property {boolean} [meta]
 * @property {boolean} [shift]
 * @property {string} [code]
 */

const ESCAPE_TIMEOUT_MS = 500;
const ESCAPE = '\x1b';

/** @type {Record<string, string>} */
const NAMED_CHARACTERS = {
  '\r': 'return',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  '\x1b': 'escape',
  ' ': 'space',
};

/** @type {Record<string, string>} */
const NAMES_BY_LETTER = {
  ...{ A: 'up', B: 'down', C: 'right', D: 'left', E: 'clear', F: 'end', H: 'home' },
  ...{ P: 'f1', Q: 'f2', R: 'f3', S: 'f4', Z: 'tab' },
};

/** @type {Record<string, string>} */
const NAMES_BY_NUMBER = {
  ...{ 1: 'home', 2: 'insert', 3: 'delete', 4: 'end', 5: 'pageup', 6: 'pagedown' },
  ...{ 7: 'home', 8: 'end', 11: 'f1', 12: 'f2', 13: 'f3', 14: 'f4', 15: 'f5', 17: 'f6' },
  ...{ 18: 'f7', 19: 'f8', 20: 'f9', 21: 'f10', 23: 'f11', 24: 'f12' },
  ...{ 200: 'paste-start', 201: 'paste-end' },
};

const SEQUENCE = /\x1b\x1b?(O|\[\[?)([\d;]{0,16})([^\d;[])/y;
const UNFINISHED = /\x1b\x1b?(?:(?:O|\[\[?)[\d;]{0,16})?$/y;
const WITH_META = /\x1b{1,2}./suy;

/** @type {(sequence: string, character: string, meta: boolean) => Key} */
function characterKey(sequence, character, meta) {
  const key = { sequence, name: NAMED_CHARACTERS[character], ctrl: false, meta, shift: false };
  if (key.name !== undefined) return key;
  if (character <= '\x1a') {
    key.name = String.fromCharCode(character.charCodeAt(0) + 0x60);
    key.ctrl = true;
  } else if (/[a-zA-Z\d]/.test(character)) {
    key.name = character.toLowerCase();
    key.shift = key.name !== character;
  }
  return key;
}

/**
 * @param {RegExpExecArray} match Of SEQUENCE.
 * @returns {Key}
 */
function sequenceKey([sequence, opener, parameters, last]) {
  const numbers = parameters.split(';');
  const isNumbered = '~^$'.includes(last);
  const modifier = isNumbered ? numbers[1] : numbers.at(-1);
  let name = isNumbered ? NAMES_BY_NUMBER[numbers[0]] : NAMES_BY_LETTER[last];
  // rxvt marks an arrow that has a modifier by a small letter. The Linux console has its own F keys.
  const isSmallArrow = last >= 'a' && last <= 'e';
  if (isSmallArrow) name = NAMES_BY_LETTER[last.toUpperCase()];
  else if (opener === '[[' && last >= 'A' && last <= 'E') name = `f${last.charCodeAt(0) - 0x40}`;

  const bits = name === undefined ? 0 : Number(modifier || 1) - 1;
  return {
    sequence,
    name: name ?? 'undefined',
    ctrl: (bits & 4) !== 0 || last === '^' || (isSmallArrow && opener === 'O'),
    meta: (bits & 10) !== 0 || sequence[1] === ESCAPE,
    shift: (bits & 1) !== 0 || last === '$' || last === 'Z' || (isSmallArrow && opener !== 'O'),
    code: opener + (name === undefined ? parameters : isNumbered ? numbers[0] : '') + last,
  };
}

/** @type {(pattern: RegExp, text: string, index: number) => RegExpExecArray | null} */
function matchAt(pattern, text, index) {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/**
 * @param {string} text
 * @param {number} index
 * @returns {Key | undefined} Undefined if the text stops in the middle of a key.
 */
function keyAt(text, index) {
  if (text[index] !== ESCAPE) {
    const character = String.fromCodePoint(/** @type {number} */ (text.codePointAt(index)));
    return characterKey(character, character, false);
  }
  if (matchAt(UNFINISHED, text, index)) return undefined;
  const match = matchAt(SEQUENCE, text, index);
  if (match) return sequenceKey(match);
  const [sequence] = /** @type {RegExpExecArray} */ (matchAt(WITH_META, text, index));
  return characterKey(sequence, sequence.replace(/^\x1b{1,2}(?=.)/s, ''), true);
}

class KeyReader {
  #decoder = new decoders.StringDecoder('utf8');
  #unfinished = '';
  /** @type {any} */
  #timer;
  #stream;
  /** Whether the key being handled came with further ones, as in a paste. */
  hasMore = false;
  timeout = ESCAPE_TIMEOUT_MS;

  /** @param {any} stream */
  constructor(stream) {
    this.#stream = stream;
    if (stream.listenerCount('keypress') > 0) stream.on('data', this.#onData);
    else stream.on('newListener', this.#onNewListener);
  }

  /** @param {unknown} event */
  #onNewListener = (event) => {
    if (event !== 'keypress') return;
    this.#stream.removeListener('newListener', this.#onNewListener);
    this.#stream.on('data', this.#onData);
  };

  /** @param {any} data */
  #onData = (data) => {
    const stream = this.#stream;
    if (stream.listenerCount('keypress') === 0) {
      stream.removeListener('data', this.#onData);
      stream.on('newListener', this.#onNewListener);
      return;
    }
    clearTimeout(this.#timer);
    const text = this.#unfinished + this.#decoder.write(data);
    this.#unfinished = '';
    for (let index = 0; index < text.length; ) {
      const key = keyAt(text, index);
      if (key === undefined) return this.#await(text.slice(index));
      index += /** @type {string} */ (key.sequence).length;
      this.hasMore = index < text.length;
      stream.emit('keypress', key.sequence?.[0] === ESCAPE ? undefined : key.sequence, key);
    }
  };

  /** @param {string} unfinished Only time tells the Escape key from the start of a sequence. */
  #await(unfinished) {
    this.#unfinished = unfinished;
    this.hasMore = false;
    if (!unfinished.endsWith(ESCAPE)) return;
    this.#timer = setTimeout(() => {
      this.#unfinished = '';
      this.#stream.emit('keypress', undefined, characterKey(unfinished, ESCAPE, true));
    }, this.timeout);
  }
}

/** @type {WeakMap<object, KeyReader>} */
const readers = new WeakMap();

/** @param {object} stream */
export const hasMoreKeys = (stream) => readers.get(stream)?.hasMore ?? false;

/** @type {(stream: any, owner?: { escapeCodeTimeout?: number }) => void} */
export function emitKeypressEvents(stream, owner) {
  const reader = readers.get(stream) ?? new KeyReader(stream);
  reader.timeout = owner?.escapeCodeTimeout ?? reader.timeout;
  readers.set(stream, reader);
}
