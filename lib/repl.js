import { builtinNames } from './internal/modules/builtins.js';
import { REPL_MODE_SLOPPY, REPL_MODE_STRICT, Recoverable } from './internal/repl/evaluator.js';
import { REPLServer, writer } from './internal/repl/server.js';

const builtinModules = builtinNames.filter((name) => !/^_|:/.test(name));

export default {
  start: (/** @type {unknown[]} */ ...args) => new REPLServer(...args),
  writer,
  REPLServer,
  REPL_MODE_SLOPPY,
  REPL_MODE_STRICT,
  Recoverable,
  builtinModules,
  _builtinLibs: builtinModules,
};
