// The first JavaScript that a worker's thread runs.

import * as environment from 'native:environment';
import { codedError } from '../errors.js';
import { afterPreloads, runMain, runMainUrl, runText } from '../main/run.js';
import { MESSAGE } from '../messaging/port_events.js';
import { flagValue } from '../flags.js';
import { process } from '../process/object.js';
import { replaceStdio } from '../process/stdio.js';
import { setFatalErrorReporter } from '../process/uncaught.js';
import defer * as errors from './errors.js';
import defer * as routing from './routing.js';
import defer * as stdio from './stdio.js';
import { Control, thread } from './thread.js';

/** @typedef {import('native:messaging').Port} Port */

/**
 * The parent's first message.
 * @typedef {object} Briefing
 * @property {'file' | 'url' | 'code'} kind
 * @property {string} entry
 * @property {string} name
 * @property {unknown} data
 * @property {Map<unknown, unknown>} environmentData
 * @property {Record<string, number>} resourceLimits
 * @property {string[]} execArgv
 * @property {boolean} hasStdin
 * @property {boolean} hasIpc
 * @property {Port} publicPort
 */

const PROCESS_WIDE = [
  'abort',
  'chdir',
  'initgroups',
  'setegid',
  'seteuid',
  'setgid',
  'setgroups',
  'setuid',
];

/** @param {string} what */
function unsupported(what) {
  const refuse = () => {
    throw codedError(
      TypeError,
      'ERR_WORKER_UNSUPPORTED_OPERATION',
      `${what} is not supported in workers`,
    );
  };
  return Object.assign(refuse, { disabled: true });
}

/** @param {boolean} hasIpc */
function restrictProcess(hasIpc) {
  process.cwd = environment.directory; // The main thread may change it at any time.
  for (const name of [...PROCESS_WIDE, ...(hasIpc ? ['send', 'disconnect'] : [])]) {
    process[name] = unsupported(`process.${name}()`);
  }
  for (const name of hasIpc ? ['channel', 'connected'] : []) {
    Object.defineProperty(process, name, { get: unsupported(`process.${name}`) });
  }
}

/**
 * @param {Port} control
 * @param {boolean} hasStdin
 */
function connectToParent(control, hasStdin) {
  /** @type {any[]} */
  const streams = [];
  let holds = 0;
  /** @param {number} change */
  const hold = (change) => {
    holds += change;
    control.setReferenced(holds > 0);
  };

  function makeStdin() {
    const stdin = new stdio.PortReadable(control, 0);
    if (!hasStdin) stdin.accept(null);
    stdin.onFirstRead = () => {
      hold(1);
      stdin.once('close', () => hold(-1));
    };
    return stdin;
  }

  /** @param {number} fd */
  const getStream = (fd) =>
    (streams[fd] ??=
      fd === 0 ? makeStdin() : new stdio.PortWritable(control, fd, hold).flushAtExit());

  replaceStdio(getStream);
  control.listen((event, message) => {
    if (event !== MESSAGE) return;
    if (message[0] === Control.STDIO) getStream(0).accept(message[2], message[3]);
    else if (message[0] === Control.STDIO_READ) getStream(message[1]).resumeWriting();
    else routing.route(message[1], control);
  });
  control.setStarted(true);
}

/** @param {Briefing} briefing */
function runProgram({ kind, entry }) {
  if (kind === 'file') runMain(entry);
  else if (kind === 'url') runMainUrl(entry);
  else runText(entry, '[worker eval]', flagValue('--input-type'));
}

/**
 * @param {Port} control
 * @param {number} id
 */
export function startWorker(control, id) {
  Object.assign(thread, { isMain: false, id, controlPort: control });
  setFatalErrorReporter((error) => control.post([Control.ERROR, errors.pack(error)]));
  control.setReferenced(true);
  control.listen((event, /** @type {Briefing} */ briefing) => {
    if (event !== MESSAGE) throw briefing;
    const { name, data, environmentData, resourceLimits, publicPort } = briefing;
    Object.assign(thread, { name, data, environmentData, resourceLimits, publicPort });
    control.setReferenced(false);
    connectToParent(control, briefing.hasStdin);
    process.execArgv = briefing.execArgv;
    restrictProcess(briefing.hasIpc);
    control.post([Control.ONLINE]);
    afterPreloads(() => runProgram(briefing));
  });
  control.setStarted(true);
}
