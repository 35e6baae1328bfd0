// Gives `process` its members. This is in the snapshot, so most load their module on first use.

import * as clock from 'native:clock';
import * as environment from 'native:environment';
import * as native from 'native:process';
import { flagValue, isFlagOn } from '../flags.js';
import { defineLazyProperty } from '../lazy_property.js';
import { load } from '../library.js';
import { nextTick } from '../loop/ticks.js';
import { getBuiltinModule } from '../modules/builtins.js';
import { validateString } from '../validators.js';
import defer * as allowedFlags from '../main/allowed_flags.js';
import defer * as sourceMaps from '../source_maps/module_api.js';
import { defineExitMembers } from './exit.js';
import { process } from './object.js';
import defer * as signals from './signals.js';
import defer * as stdio from './stdio.js';
import { defineUncaughtMembers } from './uncaught.js';
import defer * as warnings from './warnings.js';

/** The release of Node whose behaviour devir follows. */
const NODE_VERSION = '26.10.0';

/** Each module with the exports of it that are members. */
const LAZY_MEMBERS = {
  build: ['arch', 'versions', 'release', 'features', 'config'],
  clock: ['hrtime', 'uptime'],
  warnings: ['emitWarning', '_rawDebug'],
  signals: ['kill', '_kill'],
  control: ['umask', 'abort', 'execve', 'ref', 'unref', 'dlopen'],
  binding: ['binding'],
  variables: ['loadEnvFile'],
  usage: [
    'cpuUsage',
    'threadCpuUsage',
    'resourceUsage',
    'memoryUsage',
    'constrainedMemory',
    'availableMemory',
    'getActiveResourcesInfo',
    '_getActiveHandles',
    '_getActiveRequests',
  ],
  credentials: [
    'getuid',
    'geteuid',
    'getgid',
    'getegid',
    'getgroups',
    'setuid',
    'seteuid',
    'setgid',
    'setegid',
    'setgroups',
    'initgroups',
  ],
  finalization: ['finalization'],
  report: ['report'],
};

/** @type {string | undefined} */
let directory;
let title = 'devir';
let startedAt = 0;

/** When this instance was ready, in milliseconds since the process started. */
export const startTime = () => startedAt;

function cwd() {
  directory ??= environment.directory();
  return directory;
}

/** @param {string} path */
function chdir(path) {
  validateString(path, 'directory');
  environment.changeDirectory(path);
  directory = undefined;
}

/** @type {(name: unknown) => name is string} */
function looksLikeSignal(name) {
  return typeof name === 'string' && name.startsWith('SIG');
}

/** @type {(name: string, get: () => unknown, set?: (value: any) => void) => void} */
function defineAccessor(name, get, set) {
  Object.defineProperty(process, name, { get, set, enumerable: true, configurable: true });
}

/** Defines what is the same for every instance. Runs while the snapshot is built. */
export function defineProcessMembers() {
  Object.assign(process, { domain: null, debugPort: 9229, nextTick, cwd, chdir, getBuiltinModule });
  Object.defineProperties(process, {
    version: { value: `v${NODE_VERSION}`, enumerable: true, configurable: true },
    platform: { value: 'linux', enumerable: true, configurable: true },
    [Symbol.toStringTag]: { value: 'process', writable: true },
  });
  defineExitMembers();
  defineUncaughtMembers();

  for (const [module, names] of Object.entries(LAZY_MEMBERS)) {
    for (const name of names) {
      defineLazyProperty(process, name, () => load(`internal/process/${module}`)[name]);
    }
  }
  defineLazyProperty(
    process,
    'allowedNodeEnvironmentFlags',
    () => allowedFlags.allowedNodeEnvironmentFlags,
  );
  defineLazyProperty(process, 'setSourceMapsEnabled', () => sourceMaps.setSourceMapsEnabled);
  defineAccessor('sourceMapsEnabled', () => sourceMaps.getSourceMapsSupport().enabled);
  defineLazyProperty(process, 'env', () => environment.makeVariables());
  defineAccessor('ppid', () => native.parentId());
  defineAccessor('stdin', () => stdio.getStdin());
  defineAccessor('stdout', () => stdio.getStdout());
  defineAccessor('stderr', () => stdio.getStderr());
  process.openStdin = () => process.stdin.resume();
  defineAccessor(
    'title',
    () => title,
    (value) => {
      title = `${value}`;
      native.setTitle(title);
    },
  );

  process.on('newListener', (/** @type {unknown} */ name) => {
    if (looksLikeSignal(name)) signals.startListening(name);
  });
  process.on('removeListener', (/** @type {unknown} */ name) => {
    if (looksLikeSignal(name)) signals.stopIfUnheard(name);
  });
  process.on('warning', (/** @type {unknown} */ warning) => warnings.printWarning(warning));
}

/** Flags that are members too: each with the value that turns the member on. */
const FLAG_MEMBERS = [
  ['--deprecation', 'false', 'noDeprecation'],
  ['--warnings', 'false', 'noProcessWarnings'],
  ['--throw-deprecation', 'true', 'throwDeprecation'],
  ['--trace-deprecation', 'true', 'traceDeprecation'],
  ['--trace-warnings', 'true', 'traceProcessWarnings'],
];

/**
 * Defines what is this instance's own.
 * @param {{ argv0: string, args: string[], execArgv: string[], ownsProcess: boolean }} facts
 */
export function startProcess({ argv0, args, execArgv }) {
  process.execPath = native.executable() ?? argv0;
  process.argv0 = argv0;
  process.argv = [process.execPath, ...args];
  process.execArgv = execArgv;
  process.pid = native.ownId();
  title = argv0;
  startedAt = clock.elapsed() / 1e6;

  if (isFlagOn('--permission')) load('internal/process/permission').startPermissionModel();
  const givenTitle = flagValue('--title');
  if (givenTitle !== undefined) process.title = givenTitle;
  for (const [flag, value, member] of FLAG_MEMBERS) {
    if (flagValue(flag) === value) process[member] = true;
  }
}
