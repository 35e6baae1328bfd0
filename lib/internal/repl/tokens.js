// A forgiving tokenizer for code that is still being typed, JavaScript or TypeScript.

/** @typedef {'comment' | 'string' | 'regexp' | 'number' | 'keyword' | 'constant' | 'other'} Kind */

export const KEYWORDS = new Set(
  `async await break case catch class const continue debugger default delete do else enum export
  extends finally for function if implements import in instanceof interface let new of return static
  super switch throw try typeof var void while yield`.split(/\s+/),
);
const CONSTANTS = new Set(['true', 'false', 'null', 'undefined', 'this', 'NaN', 'Infinity']);
const OPENERS = /** @type {Record<string, string>} */ ({ ')': '(', ']': '[', '}': '{' });

const SPACE = /\s+/y;
const LINE_COMMENT = /\/\/.*/y;
const REST_OF_COMMENT = /.*?(\*\/|$)/sy;
const REST_OF_TEMPLATE = /(?:[^\\`$]+|\\.?|\$(?!\{))*(`|\$\{|$)/sy;
const REST_OF_STRING = {
  "'": /(?:[^\\'\n]+|\\.)*('|\\$|)/sy,
  '"': /(?:[^\\"\n]+|\\.)*("|\\$|)/sy,
};
const REGEXP = /\/(?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.)*\])+\/\w*/y;
const NUMBER = /\.?\d[\w.]*/y;
const WORD = /[$_\p{ID_Start}][$\p{ID_Continue}]*/uy;

class Tokenizer {
  /** @type {string[]} The brackets, quotes and comment that are open. */
  open = [];
  /** Whether no further input could make the text valid. */
  isBroken = false;
  #expectsValue = true;
  #isAfterDot = false;

  /**
   * Goes on where the last text stopped, which must be the end of a line.
   * @param {string} text
   * @param {(kind: Kind, token: string) => void} [onToken]
   */
  scan(text, onToken) {
    for (let index = 0; index < text.length; ) {
      /** @param {RegExp} pattern */
      const match = (pattern) => {
        pattern.lastIndex = index;
        return pattern.exec(text);
      };
      const [kind, token] = this.#continued(match) ?? this.#next(match, text, index);
      onToken?.(kind, token);
      index += token.length;
    }
    return this;
  }

  /** @type {(match: (pattern: RegExp) => any) => [Kind, string] | undefined} */
  #continued(match) {
    const top = this.open.at(-1);
    if (top === '/*') {
      const [token, end] = match(REST_OF_COMMENT);
      if (end) this.open.pop();
      return ['comment', token];
    }
    if (top !== '`' && top !== '"' && top !== "'") return undefined;
    const [token, end] = match(top === '`' ? REST_OF_TEMPLATE : REST_OF_STRING[top]);
    this.#expectsValue = end === '${';
    if (end === '${') this.open.push('{');
    else if (end === top) this.open.pop();
    else if (top !== '`' && end === '' && !token.endsWith('\\\n')) {
      this.isBroken = true;
      this.open.pop();
    }
    return ['string', token];
  }

  /** @type {(match: (pattern: RegExp) => any, text: string, index: number) => [Kind, string]} */
  #next(match, text, index) {
    const space = match(SPACE) ?? match(LINE_COMMENT);
    if (space) return [space[0][0] === '/' ? 'comment' : 'other', space[0]];
    if (text.startsWith('/*', index)) {
      this.open.push('/*');
      return ['comment', '/*'];
    }
    const character = text[index];
    const [expectedValue, wasAfterDot] = [this.#expectsValue, this.#isAfterDot];
    this.#expectsValue = false;
    this.#isAfterDot = character === '.';

    const word = match(WORD)?.[0];
    if (word !== undefined) {
      this.#expectsValue = !wasAfterDot && KEYWORDS.has(word);
      if (this.#expectsValue) return ['keyword', word];
      return [!wasAfterDot && CONSTANTS.has(word) ? 'constant' : 'other', word];
    }
    const literal = match(NUMBER) ?? (expectedValue ? match(REGEXP) : null);
    if (literal) return [character === '/' ? 'regexp' : 'number', literal[0]];

    if ('([{"\'`'.includes(character)) this.open.push(character);
    else if (character in OPENERS && this.open.pop() !== OPENERS[character]) this.isBroken = true;
    this.#expectsValue = !(character in OPENERS) && text[index - 1] + character !== '++';
    return ['"\'`'.includes(character) ? 'string' : 'other', character];
  }

  get isOpen() {
    return this.open.length > 0 && !this.isBroken;
  }
}

/** Scans a text that grows line by line without reading the old lines again. */
export class GrowingScan {
  #scanned = '';
  #tokenizer = new Tokenizer();

  /** @param {string} text It ends in a line feed. */
  of(text) {
    if (!text.startsWith(this.#scanned)) [this.#scanned, this.#tokenizer] = ['', new Tokenizer()];
    this.#tokenizer.scan(text.slice(this.#scanned.length));
    this.#scanned = text;
    return this.#tokenizer;
  }
}

/** @type {Partial<Record<Kind, number>>} The colours that `inspect` gives to the same values. */
const COLORS = { comment: 90, string: 32, regexp: 31, number: 33, constant: 33, keyword: 35 };

/**
 * @param {string} code
 * @param {string} [preceding] The lines before it.
 */
export function highlight(code, preceding = '') {
  let colored = '';
  new Tokenizer().scan(preceding).scan(code, (kind, token) => {
    const color = COLORS[kind];
    colored += color ? token.replace(/.+/g, (line) => `\x1b[${color}m${line}\x1b[39m`) : token;
  });
  return colored;
}

/**
 * Whether the code stops inside a template or a string, where spaces matter.
 * @param {string} code
 */
export const endsInText = (code) => /[`'"]/.test(new Tokenizer().scan(code).open.at(-1) ?? '');
