// `process.binding`, for the few names that packages in wide use still ask for.

import defer * as fs from '../../fs.js';
import defer * as os from '../../os.js';
import defer * as children from '../child_process/sync.js';
import { notImplemented } from '../errors.js';
import { builtinNames } from '../modules/builtins.js';
import defer * as terminals from '../tty/streams.js';

/** @param {number} fd */
function TTY(fd) {
  return terminals.openTerminal(fd);
}

/** @type {Map<string, () => object>} */
const BINDINGS = new Map(
  Object.entries({
    constants: () => ({ os: os.default.constants, fs: fs.default.constants }),
    // Only the names: there is no source text to give.
    natives: () =>
      Object.fromEntries(
        builtinNames.filter((name) => !name.startsWith('node:')).map((name) => [name, '']),
      ),
    // nyc and tap replace its `spawn`, to pass their settings on to every child.
    spawn_sync: () => children.launcher,
    // readline-sync switches the terminal's echo with it.
    tty_wrap: () => ({ TTY }),
  }),
);

/** @param {string} name */
export function binding(name) {
  const make = BINDINGS.get(name);
  if (make === undefined) throw notImplemented(`process.binding('${name}')`);
  return make();
}
