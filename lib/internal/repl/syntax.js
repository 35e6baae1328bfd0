// Reads an input: is it finished, and is it an object literal, a program or TypeScript?

import acorn from 'vendor:acorn';
import defer * as typescript from '../typescript/transpile.js';
import { GrowingScan } from './tokens.js';

/** @typedef {{ code: string, program?: any, isUnfinished?: boolean }} Reading No program if invalid. */

const OPTIONS = {
  ecmaVersion: 'latest',
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
};

/** `new Set<string>([])` is valid JavaScript too, but nobody means those comparisons. */
const TYPE_ARGUMENTS = /\w<[A-Za-z][\w\s,.|[\]]*>\(/;
/** Of a longer input with an open bracket, the tokenizer's word is taken without parsing. */
const LONGEST_DOUBTED = 2000;

/** A saved session is loaded as one input, and may declare a name more than once. */
class Parser extends acorn.Parser {
  /** @param {unknown[]} declaration */
  declareName(...declaration) {
    if (this.scopeStack.length > 1) super.declareName(...declaration);
  }
}

/** @type {(code: string) => Reading} */
function parse(code) {
  try {
    return { code, program: Parser.parse(code, OPTIONS) };
  } catch (/** @type {any} */ error) {
    return { code, isUnfinished: error.pos >= code.length };
  }
}

/** @type {(code: string) => Reading | undefined} */
function parseTypeScript(code) {
  try {
    return parse(typescript.translateAny(code, 'REPL').code);
  } catch (/** @type {any} */ error) {
    return /<eof>/.test(error?.message) ? { code, isUnfinished: true } : undefined;
  }
}

export class InputReader {
  #scan = new GrowingScan();
  /** @type {[string, Reading] | undefined} The editor and then the evaluator ask about an input. */
  #last;

  /** @param {string} code It ends in a line feed. */
  read(code) {
    if (this.#last?.[0] !== code) this.#last = [code, this.#read(code)];
    return this.#last[1];
  }

  /** @type {(code: string) => Reading} */
  #read(code) {
    const { isOpen, isBroken } = this.#scan.of(code);
    if (isOpen && code.length > LONGEST_DOUBTED) return { code, isUnfinished: true };
    const literal = /^\s*\{/.test(code) && !/;\s*$/.test(code) ? parse(`(${code})`) : undefined;
    if (literal?.program) return literal;

    const plain = parse(code);
    if (plain.program) return (TYPE_ARGUMENTS.test(code) && parseTypeScript(code)) || plain;
    if (isOpen || plain.isUnfinished) return { code, isUnfinished: true };
    return (!isBroken && parseTypeScript(code)) || plain;
  }
}
