import { codedError } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { process } from '../process/object.js';
import { BaseInterface, kFlushInput, kMakeEditor, kOnInputEnd } from '../readline/interface.js';
import { defineMembers, inherit } from '../stream/side_state.js';
import { shouldColor } from '../util/color_support.js';
import defer * as inspection from '../util/inspect.js';
import { validateFunction } from '../validators.js';
import defer * as editing from './code_editor.js';
import { defineCommands } from './commands.js';
import defer * as completer from './completer.js';
import { createContext, globalOf, markGlobals } from './context.js';
import { REPL_MODE_SLOPPY } from './evaluator.js';
import defer * as persistence from './persistence.js';
import { CONTINUATION_PROMPT, Session } from './session.js';

export const kSession = Symbol('session');
/** The option that marks the REPL of the command line. */
export const kStandalone = Symbol('standalone');
const kOwnPrompt = Symbol('ownPrompt');
const kForgetGlobals = Symbol('forgetGlobals');

/** @param {unknown} value */
export const writer = (value) => inspection.inspect(value, writer.options);
writer.options = { showProxy: true, colors: false };

/** @type {(args: any[]) => any} */
function toOptions([prompt, stream, evaluate, useGlobal, ignoreUndefined, replMode]) {
  if (prompt !== null && typeof prompt === 'object') return prompt;
  return { prompt, stream, eval: evaluate, useGlobal, ignoreUndefined, replMode };
}

/** @type {any} */
export const REPLServer = /** @this {any} */ function REPLServer(/** @type {any[]} */ ...args) {
  if (!new.target && !(this instanceof REPLServer)) return Reflect.construct(REPLServer, args);
  const options = toOptions(args);
  if (options.breakEvalOnSigint && options.eval) {
    const message = 'Cannot specify both "breakEvalOnSigint" and "eval" for REPL';
    throw codedError(TypeError, 'ERR_INVALID_REPL_EVAL_CONFIG', message);
  }
  const stream = options.stream ?? options.socket ?? process;
  const input = options.input ?? stream.stdin ?? stream;
  const output = options.output ?? stream.stdout ?? stream;
  const session = new Session(this, Boolean(options[kStandalone]));
  this[kSession] = session;
  BaseInterface.call(this, {
    input,
    output,
    terminal: options.terminal,
    historySize: options.historySize,
    completer: options.completer ?? completeCode.bind(this),
  });
  Object.assign(this, {
    useColors: Boolean(options.useColors ?? (this.terminal && shouldColor(output))),
    useGlobal: Boolean(options.useGlobal),
    ignoreUndefined: Boolean(options.ignoreUndefined),
    breakEvalOnSigint: Boolean(options.breakEvalOnSigint),
    replMode: options.replMode ?? REPL_MODE_SLOPPY,
    eval: options.eval ?? session.evaluator.evaluate,
    writer: options.writer ?? writer,
    commands: Object.create(null),
    editorMode: false,
  });
  if (this.writer === writer) writer.options.colors = this.useColors;
  // The prompt does not wait for `inspect` to load.
  if (session.isStandalone) this.once('line', exposeWriterOptions);
  else exposeWriterOptions();
  this.setPrompt(options.prompt ?? '> ');
  defineCommands(this, session);
  this.resetContext();
  session.start();
  this.once('close', () => nextTick(() => this.emit('exit')));
  if (!session.isStandalone) this.displayPrompt();
};
inherit(REPLServer, BaseInterface);

function exposeWriterOptions() {
  Object.defineProperty(inspection.inspect, 'replDefaults', {
    configurable: true,
    enumerable: true,
    get: () => writer.options,
    set: (options) => Object.assign(writer.options, options),
  });
}

/** @type {(this: any, line: string, callback: (error: null, answer: unknown) => void) => void} */
function completeCode(line, callback) {
  const scopes = [...new Set([this.context, globalOf(this.context)])];
  callback(null, completer.complete(line, scopes, Object.keys(this.commands)));
}

defineMembers(REPLServer.prototype, {
  get inputStream() {
    return this.input;
  },

  get outputStream() {
    return this.output;
  },

  /** @param {string} prompt */
  setPrompt(prompt) {
    this[kOwnPrompt] = this._prompt = prompt;
  },

  /** @param {boolean} [preserveCursor] */
  displayPrompt(preserveCursor) {
    if (this.closed) return;
    if (this.editorMode) this._prompt = '';
    else this._prompt = this[kSession].buffered === '' ? this[kOwnPrompt] : CONTINUATION_PROMPT;
    this.prompt(preserveCursor);
  },

  clearBufferedCommand() {
    this[kSession].buffered = '';
  },

  /** @type {(keyword: string, command: any) => void} */
  defineCommand(keyword, command) {
    const definition = typeof command === 'function' ? { action: command } : command;
    validateFunction(definition.action, 'cmd.action');
    this.commands[keyword] = definition;
  },

  createContext() {
    return createContext(this);
  },

  resetContext() {
    this[kForgetGlobals]?.();
    this.context = this.createContext();
    // Only a REPL that is the whole program may remove globals.
    if (this[kSession].isStandalone) this[kForgetGlobals] ??= markGlobals();
    this.lines = [];
    this.last = this.lastError = undefined;
    this.emit('reset', this.context);
  },

  /** @type {(line: string, callback: Function) => void} */
  complete(line, callback) {
    this._complete(line, callback);
  },

  /** @type {(options: unknown, callback?: any) => void} */
  setupHistory(options, callback) {
    persistence.setupHistory(this, options, callback);
  },

  [kMakeEditor]() {
    return new editing.CodeEditor(this, this[kSession]);
  },

  [kOnInputEnd]() {
    this[kFlushInput]();
    this[kSession].inTurn(() => this.close());
  },
});
