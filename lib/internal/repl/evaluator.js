// The `eval` that a REPL has unless it is given another.

import { setSignalKeys } from 'native:interrupt_key';
import { codedError } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import defer * as scripts from '../vm/script.js';
import defer * as sources from '../vm/source.js';
import { declare } from './bindings.js';
import defer * as rewriting from './rewrite.js';
import defer * as syntax from './syntax.js';

/** @typedef {(error: unknown, value?: unknown) => void} Callback */

export const REPL_MODE_SLOPPY = Symbol('repl-sloppy');
export const REPL_MODE_STRICT = Symbol('repl-strict');

/** What an `eval` reports for an input that needs more lines. */
export class Recoverable extends SyntaxError {
  /** @param {unknown} [cause] */
  constructor(cause) {
    super();
    this.err = cause;
  }
}

/** Carries a thrown value that is falsy, and so cannot be the first argument of a callback. */
export class Thrown {
  /** @param {unknown} value */
  constructor(value) {
    this.value = value;
  }
}

export const interruption = () =>
  codedError(
    Error,
    'ERR_SCRIPT_EXECUTION_INTERRUPTED',
    'Script execution was interrupted by `SIGINT`',
  );

export class Evaluator {
  /** @type {((error: unknown) => void) | null} Set while an `await` is pending, to give it up. */
  abandon = null;
  /** @type {(isRunning: boolean) => void} */
  onRunning = () => {};
  /** @type {syntax.InputReader | undefined} */
  #reader;
  #repl;

  /** @param {any} repl */
  constructor(repl) {
    this.#repl = repl;
  }

  /** @param {string} code It ends in a line feed. */
  read(code) {
    this.#reader ??= new syntax.InputReader();
    return this.#reader.read(code);
  }

  evaluate = this.#evaluate.bind(this);

  /** @type {(input: string, context: any, filename: string, callback: Callback) => void} */
  #evaluate(input, context, filename, callback) {
    const { code, program, isUnfinished } = this.read(input.endsWith('\n') ? input : `${input}\n`);
    if (isUnfinished) return callback(new Recoverable(new SyntaxError('Unexpected end of input')));
    // What does not parse goes to V8 as it is, for V8's own message.
    const {
      script,
      declared = new Map(),
      isAsync = false,
    } = program ? rewriting.rewrite(code, program) : { script: code };
    const undeclare = declare(context, declared);
    /** @type {Callback} */
    const settle = (error, value) => {
      if (error) undeclare();
      callback(error, value);
    };

    let value;
    try {
      value = this.#run(script, context, filename);
    } catch (error) {
      return settle(error || new Thrown(error));
    }
    if (isAsync) this.await(value, (error, box) => settle(error, /** @type {any} */ (box)?.[0]));
    else settle(null, value);
  }

  /** @type {(promise: Promise<unknown>, callback: Callback) => void} */
  await(promise, callback) {
    /** @type {Callback} */
    const settle = (error, value) => {
      if (this.abandon !== settle) return;
      this.abandon = null;
      callback(error, value);
    };
    this.abandon = settle;
    promise.then(
      (value) => nextTick(settle, null, value),
      (error) => nextTick(settle, error || new Thrown(error)),
    );
  }

  /** @type {(code: string, context: any, filename: string) => any} */
  #run(code, context, filename) {
    const { replMode, breakEvalOnSigint: breakOnSigint, input } = this.#repl;
    const isStrict = replMode === REPL_MODE_STRICT;
    const script = new scripts.Script(isStrict ? `'use strict'; void 0;\n${code}` : code, {
      filename,
      lineOffset: isStrict ? -1 : 0,
      importModuleDynamically: sources.USE_MAIN_CONTEXT_DEFAULT_LOADER,
    });
    const options = { displayErrors: false, breakOnSigint };
    const needsKeys = breakOnSigint && input.isRaw && input.fd === 0;
    this.onRunning(true);
    if (needsKeys) setSignalKeys(true);
    try {
      return context === globalThis
        ? script.runInThisContext(options)
        : script.runInContext(context, options);
    } finally {
      if (needsKeys && input.isRaw) setSignalKeys(false);
      this.onRunning(false);
    }
  }
}
