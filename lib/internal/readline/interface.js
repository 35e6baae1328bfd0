// What the callback and the promise form of `readline.Interface` share. Packages override the
// methods that start with an underscore, for instance to hide a password.

import { AbortError, codedError, invalidArgValue } from '../errors.js';
import { EventEmitter } from '../events/emitter.js';
import { nextTick } from '../loop/ticks.js';
import { process } from '../process/object.js';
import { defineMembers, inherit } from '../stream/side_state.js';
import {
  validateAbortSignal,
  validateArray,
  validateNumber,
  validateString,
  validateUint32,
} from '../validators.js';
import defer * as keys from './keys.js';
import defer * as editing from './line_editor.js';
import defer * as iteration from './line_iterator.js';
import { LineSplitter } from './line_splitter.js';
import defer * as text from './text.js';

/** @typedef {{ answer: (line: string) => void, fail?: (error: Error) => void, outerPrompt: string }} Question */

export const kEditor = Symbol('editor');
export const kMakeEditor = Symbol('makeEditor');
export const kFlushInput = Symbol('flushInput');
export const kOnInputEnd = Symbol('onInputEnd');
const kSplitter = Symbol('splitter');
const kQuestion = Symbol('question');
const kLines = Symbol('lines');

const SHORTEST_CRLF_DELAY = 100;

const useAfterClose = () => codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');

/** @type {(rl: any, options: any) => void} */
function configure(rl, options) {
  const {
    input,
    output,
    completer,
    terminal,
    history = [],
    historySize = 30,
    tabSize = 8,
  } = options;
  const { escapeCodeTimeout = 500, prompt = '> ', crlfDelay } = options;
  if (completer !== undefined && typeof completer !== 'function') {
    throw invalidArgValue('completer', completer);
  }
  if (!Number.isFinite(escapeCodeTimeout)) {
    throw invalidArgValue('input.escapeCodeTimeout', escapeCodeTimeout);
  }
  validateArray(history, 'history');
  validateNumber(historySize, 'historySize', 0);
  validateUint32(tabSize, 'tabSize', 1);
  validateAbortSignal(options.signal, 'options.signal');
  Object.assign(rl, { input, output, completer, history, historySize, tabSize, escapeCodeTimeout });
  Object.assign(rl, { line: '', cursor: 0, historyIndex: -1, _prompt: prompt, [kQuestion]: null });
  rl.terminal = Boolean(terminal ?? output?.isTTY);
  rl.removeHistoryDuplicates = Boolean(options.removeHistoryDuplicates);
  rl.crlfDelay = Math.max(SHORTEST_CRLF_DELAY, crlfDelay || 0);
}

/** @type {(rl: any, emitter: any, event: string, listener: Function) => void} */
function listenUntilClose(rl, emitter, event, listener) {
  emitter.on(event, listener);
  rl.once('close', () => emitter.removeListener(event, listener));
}

/** @param {any} rl */
function attachTerminal(rl) {
  const { input, output } = rl;
  rl[kEditor] = rl[kMakeEditor]();
  keys.emitKeypressEvents(input, rl);
  listenUntilClose(rl, input, 'keypress', (/** @type {any[]} */ ...press) =>
    rl._ttyWrite(...press),
  );
  if (output?.on) {
    listenUntilClose(rl, output, 'resize', () => {
      rl[kEditor].screen.onResize();
      rl._refreshLine();
    });
  }
  rl._setRawMode(true);
}

/**
 * Takes options, or else `input, output, completer, terminal`.
 * @type {any}
 */
export const BaseInterface = /** @this {any} */ function Interface(/** @type {any[]} */ ...args) {
  const [input, output, completer, terminal] = args;
  const options = input?.input ? input : { input, output, completer, terminal };
  /** @type {Function} */ (EventEmitter).call(this);
  configure(this, options);
  this[kSplitter] = new LineSplitter(this, (line) => this._onLine(line));
  this.input.on('error', (/** @type {unknown} */ error) => this.emit('error', error));
  listenUntilClose(this, this.input, 'end', () => this[kOnInputEnd]());
  if (this.terminal) attachTerminal(this);
  else {
    listenUntilClose(this, this.input, 'data', (/** @type {any} */ data) =>
      this._normalWrite(data),
    );
  }

  const { signal } = options;
  const close = () => this.close();
  if (signal?.aborted) nextTick(close);
  else if (signal) {
    signal.addEventListener('abort', close);
    this.once('close', () => signal.removeEventListener('abort', close));
  }
  this.input.resume();
};
inherit(BaseInterface, EventEmitter);

/**
 * @param {any} rl
 * @returns {Question | null}
 */
function takeQuestion(rl) {
  const question = rl[kQuestion];
  if (question !== null) {
    rl[kQuestion] = null;
    rl.setPrompt(question.outerPrompt);
  }
  return question;
}

/**
 * Shows `query`, and gives the next line to `answer` in place of the 'line' listeners.
 * @type {(rl: any, query: string, signal: any, answer: Question['answer'], fail?: Question['fail']) => void}
 */
export function ask(rl, query, signal, answer, fail) {
  validateAbortSignal(signal, 'options.signal');
  const aborted = () => fail?.(new AbortError(undefined, { cause: signal.reason }));
  if (signal?.aborted) return aborted();
  if (rl.closed) throw useAfterClose();
  if (rl[kQuestion] === null) {
    const onAbort = () => {
      if (takeQuestion(rl)) rl.clearLine();
      aborted();
    };
    signal?.addEventListener('abort', onAbort, { once: true });
    rl[kQuestion] = {
      outerPrompt: rl._prompt,
      fail,
      /** @param {string} line */
      answer(line) {
        signal?.removeEventListener('abort', onAbort);
        answer(line);
      },
    };
    rl.setPrompt(query);
  }
  rl.prompt();
}

defineMembers(BaseInterface.prototype, {
  get columns() {
    return this.output?.columns || Infinity;
  },

  /** @param {string} prompt */
  setPrompt(prompt) {
    this._prompt = prompt;
  },

  getPrompt() {
    return this._prompt;
  },

  /** @param {boolean} [preserveCursor] */
  prompt(preserveCursor) {
    if (this.paused) this.resume();
    if (!this.terminal || process.env.TERM === 'dumb') return this._writeToOutput(this._prompt);
    if (!preserveCursor) this.cursor = 0;
    this._refreshLine();
  },

  pause() {
    if (this.closed) throw useAfterClose();
    if (this.paused) return this;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  },

  resume() {
    if (this.closed) throw useAfterClose();
    if (!this.paused) return this;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  },

  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this._setRawMode(false);
    this.closed = true;
    this.emit('close');
  },

  /** @type {(data: unknown, key?: object) => void} */
  write(data, key) {
    if (this.closed) throw useAfterClose();
    if (this.paused) this.resume();
    if (this.terminal) this._ttyWrite(data, key);
    else this._normalWrite(data);
  },

  clearLine() {
    if (this.terminal) this[kEditor].leaveLine();
    else this._writeToOutput('\r\n');
  },

  getCursorPos() {
    return this._getDisplayPos(this._prompt + this.line.slice(0, this.cursor));
  },

  [Symbol.dispose]() {
    this.close();
  },

  [Symbol.asyncIterator]() {
    this[kLines] ??= new iteration.LineIterator(this);
    return this[kLines];
  },

  [kMakeEditor]() {
    return new editing.LineEditor(this);
  },

  [kFlushInput]() {
    const rest = this.terminal ? this.line : this[kSplitter].takeRest();
    if (rest !== '') this._onLine(rest);
  },

  [kOnInputEnd]() {
    this[kFlushInput]();
    this.close();
  },

  /** @param {string} line */
  _onLine(line) {
    if (this[kQuestion] === null) this.emit('line', line);
    else takeQuestion(this)?.answer(line);
  },

  /** @param {string} reason Why the user has closed the interface. */
  _abandon(reason) {
    this.close();
    this[kQuestion]?.fail?.(new AbortError(reason));
  },

  /** @param {unknown} data */
  _normalWrite(data) {
    if (data !== undefined) this[kSplitter].write(data);
  },

  /** @type {(typed: unknown, key?: object) => void} */
  _ttyWrite(typed, key) {
    this[kEditor].handle(ArrayBuffer.isView(typed) ? `${typed}` : typed, key ?? {});
  },

  /** @param {string} text */
  _writeToOutput(text) {
    validateString(text, 'stringToWrite');
    this.output?.write(text);
  },

  _refreshLine() {
    this[kEditor]?.refresh();
  },

  /** @param {string} text */
  _insertString(text) {
    this[kEditor].insert(text);
  },

  /** @param {number} distance */
  _moveCursor(distance) {
    this[kEditor].moveTo(Math.max(0, Math.min(this.line.length, this.cursor + distance)));
  },

  /** @param {boolean} mode */
  _setRawMode(mode) {
    const wasRaw = this.input.isRaw;
    this.input.setRawMode?.(mode);
    return wasRaw;
  },

  /** @param {string} shown */
  _getDisplayPos(shown) {
    return text.positionAfter(shown, this.columns, this.tabSize);
  },

  _getCursorPos() {
    return this.getCursorPos();
  },

  /** @type {(line: string, callback: (error: unknown, answer?: unknown) => void) => void} */
  _complete(line, callback) {
    if (this.completer.length === 2) return this.completer(line, callback);
    const answer = this.completer(line);
    if (typeof answer?.then !== 'function') callback(null, answer);
    else answer.then((/** @type {unknown} */ settled) => callback(null, settled), callback);
  },
});
