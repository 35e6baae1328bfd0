// Takes the lines of a REPL to its commands or its `eval`, and prints what comes back.

import { getAsyncContext, setAsyncContext } from '../async_context.js';
import { AsyncLocalStorage } from '../async_hooks/local_storage.js';
import { codedError } from '../errors.js';
import { process } from '../process/object.js';
import { interceptUncaught } from '../process/uncaught.js';
import { Queue } from '../queue.js';
import defer * as errorText from './error_text.js';
import { Evaluator, interruption, Recoverable, Thrown } from './evaluator.js';

export const CONTINUATION_PROMPT = '| ';
const COMMAND = /^\s*\.([A-Za-z]\S*)\s*(.*?)\s*$/;

/** @type {any} Tells whose input has scheduled the code that is running. */
const owners = new AsyncLocalStorage();
let inputCount = 0;

/** @param {unknown} event */
function refuseErrorListener(event) {
  if (event !== 'uncaughtException' || owners.getStore()?.isStandalone !== false) return;
  const message = 'Listeners for `uncaughtException` cannot be used in the REPL';
  throw codedError(TypeError, 'ERR_INVALID_REPL_INPUT', message);
}

export class Session {
  /** The lines so far of an input that is unfinished. */
  buffered = '';
  /** Whether the last key was a Ctrl-C that had nothing to stop. */
  isAboutToExit = false;
  /** @type {Queue<() => void>} Input that came during an `await`. */
  #backlog = new Queue();
  #repl;

  /**
   * @param {any} repl
   * @param {boolean} isStandalone Whether it is the process's own, which answers for every error.
   */
  constructor(repl, isStandalone) {
    this.#repl = repl;
    this.isStandalone = isStandalone;
    this.evaluator = new Evaluator(repl);
  }

  start() {
    const repl = this.#repl;
    repl.on('line', (/** @type {string} */ line) => this.inTurn(() => this.#onLine(line ?? '')));
    repl.on('SIGINT', () => this.interrupt());
    process.on('newListener', refuseErrorListener);
    const withdraw = interceptUncaught((error) => this.#onUncaught(error));
    repl.once('exit', () => {
      process.removeListener('newListener', refuseErrorListener);
      withdraw();
    });
  }

  get isBusy() {
    return this.evaluator.abandon !== null;
  }

  /** @param {() => void} action Runs now, or after the pending `await` and what waits for it. */
  inTurn(action) {
    if (this.isBusy) this.#backlog.push(action);
    else action();
  }

  /** @param {string} line */
  #onLine(line) {
    const repl = this.#repl;
    if (repl.closed) return;
    const [, name, argument] = COMMAND.exec(line) ?? [];
    if (name !== undefined && Object.hasOwn(repl.commands, name)) {
      repl.commands[name].action.call(repl, argument);
    } else if (name !== undefined && this.buffered === '') {
      repl.output.write('Invalid REPL keyword\n');
      repl.displayPrompt();
    } else this.#evaluate(`${this.buffered}${line}\n`, true);
  }

  /** @param {string} code No more lines will follow it. */
  evaluateWhole(code) {
    this.#evaluate(`${code}\n`, false);
  }

  /** @type {(code: string, mayContinue: boolean) => void} */
  #evaluate(code, mayContinue) {
    const repl = this.#repl;
    /** @type {(...outcome: any[]) => void} */
    const onDone = (...outcome) => {
      const [error, value] = outcome;
      this.buffered = error instanceof Recoverable && mayContinue ? code : '';
      if (this.buffered !== '') return repl.displayPrompt();
      if (error) this.#report(error instanceof Recoverable ? error.err : error);
      else if (code.trim() !== '') {
        repl.lines.push(code.trimEnd());
        if (outcome.length > 1) this.#print(value);
      }
      this.#proceed();
    };
    const outer = getAsyncContext();
    owners.enterWith(this);
    try {
      repl.eval(code, repl.context, `REPL${++inputCount}`, onDone);
    } catch (error) {
      onDone(error || new Thrown(error));
    } finally {
      setAsyncContext(outer);
    }
  }

  /** @param {Promise<unknown>} promise It is awaited like an input. */
  show(promise) {
    this.evaluator.await(promise, (error, value) => {
      if (error) this.#report(error);
      else this.#print(value);
      this.#proceed();
    });
  }

  #proceed() {
    this.#repl.displayPrompt();
    while (!this.isBusy && !this.#repl.closed && this.#backlog.length > 0) this.#backlog.shift()();
  }

  /** @param {unknown} value */
  #print(value) {
    const repl = this.#repl;
    if (value === undefined && repl.ignoreUndefined) return;
    repl.last = value;
    try {
      repl.output.write(`${repl.writer(value)}\n`);
    } catch (error) {
      this.#report(error);
    }
  }

  /** @param {unknown} thrown */
  #report(thrown) {
    const repl = this.#repl;
    const error = thrown instanceof Thrown ? thrown.value : thrown;
    repl.lastError = error;
    if (this.isStandalone && process.emit('uncaughtException', error, 'uncaughtException')) return;
    let shown;
    try {
      shown = `${repl.writer(error)}`;
    } catch {
      shown = '[a value that cannot be shown]';
    }
    repl.output.write(errorText.uncaughtText(shown));
  }

  /** @param {unknown} error */
  #onUncaught(error) {
    if (!this.isStandalone && owners.getStore() !== this) return false;
    this.#report(error);
    if (!this.isBusy) this.#repl.displayPrompt(true);
    return true;
  }

  /** Gives up the pending `await`, and the input that waits for it. */
  abandon() {
    this.#backlog.clear();
    this.evaluator.abandon?.(interruption());
  }

  /** Ctrl-C. */
  interrupt() {
    const repl = this.#repl;
    if (this.isBusy) return this.abandon();
    const hadInput = repl.line !== '' || this.buffered !== '' || repl.editorMode;
    repl.clearLine();
    if (!hadInput && this.isAboutToExit) return repl.close();
    if (!hadInput) repl.output.write('(To exit, press Ctrl+C again or Ctrl+D or type .exit)\n');
    this.isAboutToExit = !hadInput;
    repl.editorMode = false;
    repl.clearBufferedCommand();
    repl.displayPrompt();
  }
}
