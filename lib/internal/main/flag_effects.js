// Flags that change the globals, or watch the program, before any of it runs.

import { printError } from 'native:runtime';
import defer * as os from '../../os.js';
import defer * as path from '../../path.js';
import defer * as digests from '../crypto/digests.js';
import defer * as eventSource from '../fetch/event_source.js';
import { flagValue, isFlagOn } from '../flags.js';
import { defineLazyProperty } from '../lazy_property.js';
import { process } from '../process/object.js';
import defer * as reports from '../process/report.js';
import defer * as heap from '../v8/heap.js';
import { restrictProtoIn } from '../vm/proto_access.js';
import { thread } from '../worker/thread.js';
import { fail } from './fail.js';

/** Each flag with the globals that its `--no-` form takes away. */
const OPTIONAL_GLOBALS = {
  '--experimental-global-navigator': ['navigator', 'Navigator'],
  '--experimental-websocket': ['WebSocket', 'CloseEvent'],
};

function traceExit() {
  const { reallyExit } = process;
  process.reallyExit = function traced(/** @type {number} */ code) {
    const where = `node:${process.pid}${thread.isMain ? '' : `, thread:${thread.id}`}`;
    const trace = {
      name: `(${where}) WARNING`,
      message: `Exited the environment with code ${code}`,
    };
    Error.captureStackTrace(trace, traced);
    printError(`${Reflect.get(trace, 'stack')}\n`);
    reallyExit(code);
  };
}

/** @param {string} signal */
function writeHeapSnapshotsOn(signal) {
  if (!Object.hasOwn(os.default.constants.signals, signal)) fail(`Unknown signal: ${signal}`);
  process.on(signal, () => {
    heap.writeHeapSnapshot(
      path.default.join(flagValue('--diagnostic-dir') ?? '', heap.snapshotName()),
    );
  });
}

export function applyFlags() {
  restrictProtoIn(globalThis);
  for (const [flag, names] of Object.entries(OPTIONAL_GLOBALS)) {
    if (!isFlagOn(flag, true)) for (const name of names) Reflect.deleteProperty(globalThis, name);
  }
  if (isFlagOn('--experimental-eventsource')) {
    defineLazyProperty(globalThis, 'EventSource', () => eventSource.EventSource, false);
  }
  if (isFlagOn('--trace-exit')) traceExit();
  if (!thread.isMain) return;

  if (isFlagOn('--openssl-legacy-provider')) digests.loadLegacyAlgorithms();
  if (isFlagOn('--report-on-signal')) reports.report.reportOnSignal = true;
  if (isFlagOn('--report-uncaught-exception')) reports.report.reportOnUncaughtException = true;
  const signal = flagValue('--heapsnapshot-signal');
  if (signal !== undefined) writeHeapSnapshotsOn(signal);
}
