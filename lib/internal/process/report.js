// Diagnostic reports.

import * as native from 'native:process';
import { printError } from 'native:runtime';
import * as build from 'native:versions';
import defer * as fs from '../../fs.js';
import defer * as os from '../../os.js';
import { codedError, notImplemented } from '../errors.js';
import { flagValue, isFlagOn } from '../flags.js';
import { validateBoolean, validateObject, validateString } from '../validators.js';
import { process } from './object.js';
import { observeFatalError } from './uncaught.js';

/** @typedef {{ event: string, trigger: string, filename: string | null }} Occasion */

const ON_REQUEST = 'JavaScript API';

let written = 0;
let signal = flagValue('--report-signal') ?? 'SIGUSR2';
let isOnSignal = false;
let isOnUncaught = false;

/** @param {Occasion} occasion */
function header(occasion) {
  const machine = os.default;
  const [glibcVersionRuntime, glibcVersionCompiler] = build.glibc();
  const date = new Date();
  return {
    reportVersion: 5,
    ...occasion,
    dumpEventTime: date.toISOString().replace(/\.\d+/, ''),
    dumpEventTimeStamp: `${date.getTime()}`,
    processId: process.pid,
    cwd: process.cwd(),
    commandLine: [process.argv0, ...process.execArgv, ...process.argv.slice(1)],
    nodejsVersion: process.version,
    glibcVersionRuntime,
    glibcVersionCompiler,
    wordSize: 64,
    arch: process.arch,
    platform: process.platform,
    componentVersions: { ...process.versions },
    release: { ...process.release },
    osName: machine.type(),
    osRelease: machine.release(),
    osVersion: machine.version(),
    osMachine: machine.machine(),
    cpus: machine.cpus().map(({ model, speed, times }) => ({ model, speed, ...times })),
    ...(report.excludeNetwork ? {} : { networkInterfaces: networkInterfaces() }),
    host: machine.hostname(),
  };
}

function networkInterfaces() {
  return Object.entries(os.default.networkInterfaces()).flatMap(([name, addresses]) =>
    addresses.map((address) => ({ name, ...address })),
  );
}

/** @type {(error: Error | undefined, occasion: Occasion) => object} */
function makeReport(error = new Error('JavaScript Callstack'), occasion) {
  validateObject(error, 'err');
  const [message, ...stack] = `${error.stack}`.split('\n').map((line) => line.trim());
  const [totalMemory, usedMemory, externalMemory, memoryLimit] = native.heapUsage();
  const usage = process.resourceUsage();
  return {
    header: header(occasion),
    javascriptStack: { message, stack, errorProperties: { ...error } },
    javascriptHeap: { totalMemory, usedMemory, externalMemory, memoryLimit },
    resourceUsage: {
      rss: native.residentSize(),
      maxRss: usage.maxRSS * 1024,
      userCpuSeconds: usage.userCPUTime / 1e6,
      kernelCpuSeconds: usage.systemCPUTime / 1e6,
    },
    libuv: process.getActiveResourcesInfo().map((/** @type {string} */ type) => ({ type })),
    ...(report.excludeEnv ? {} : { environmentVariables: { ...process.env } }),
    sharedObjects: build.sharedObjects(),
  };
}

function defaultFilename() {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '.');
  return `report.${stamp}.${process.pid}.0.${`${++written}`.padStart(3, '0')}.json`;
}

/** @type {(event: string, trigger: string, error?: Error, file?: string) => string} */
function write(event, trigger, error, file) {
  const filename = file || report.filename || defaultFilename();
  const contents = makeReport(error, { event, trigger, filename });
  const text = `${JSON.stringify(contents, undefined, report.compact ? 0 : 2)}\n`;
  const path = report.directory ? `${report.directory}/${filename}` : filename;
  if (filename === 'stdout' || filename === 'stderr') process[filename].write(text);
  else fs.default.writeFileSync(path, text);
  return filename;
}

/**
 * For when there is no caller to throw to.
 * @param {Parameters<typeof write>} args
 */
function writeUnasked(...args) {
  try {
    printError(`Wrote the diagnostic report ${write(...args)}\n`);
  } catch (/** @type {any} */ error) {
    printError(`Cannot write the diagnostic report: ${error?.message}\n`);
  }
}

const onSignal = () => writeUnasked(signal, 'Signal');

/** @type {(name: string, isOn: boolean) => void} */
function listenFor(name, isOn) {
  process.off(signal, onSignal);
  [signal, isOnSignal] = [name, isOn];
  if (isOn) process.on(signal, onSignal);
}

observeFatalError((thrown) => {
  if (!isOnUncaught) return;
  writeUnasked('Exception', 'Exception', thrown instanceof Error ? thrown : undefined);
});

export const report = {
  directory: flagValue('--report-dir') ?? flagValue('--diagnostic-dir') ?? '',
  filename: flagValue('--report-filename') ?? '',
  compact: isFlagOn('--report-compact'),
  excludeNetwork: isFlagOn('--report-exclude-network'),
  excludeEnv: isFlagOn('--report-exclude-env'),

  /** @param {Error} [error] */
  getReport: (error) =>
    makeReport(error, { event: ON_REQUEST, trigger: 'GetReport', filename: null }),

  /** @type {(file?: string | Error, error?: Error) => string} */
  writeReport(file, error) {
    if (typeof file === 'object' && file !== null) [file, error] = [undefined, file];
    if (file !== undefined) validateString(file, 'file');
    return write(ON_REQUEST, 'API', error, file);
  },

  get signal() {
    return signal;
  },
  set signal(name) {
    validateString(name, 'signal');
    if (!Object.hasOwn(os.default.constants.signals, name)) {
      throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${name}`);
    }
    listenFor(name, isOnSignal);
  },

  get reportOnSignal() {
    return isOnSignal;
  },
  set reportOnSignal(isOn) {
    validateBoolean(isOn, 'trigger');
    listenFor(signal, isOn);
  },

  get reportOnUncaughtException() {
    return isOnUncaught;
  },
  set reportOnUncaughtException(isOn) {
    validateBoolean(isOn, 'trigger');
    isOnUncaught = isOn;
  },

  get reportOnFatalError() {
    return false;
  },
  set reportOnFatalError(isOn) {
    if (isOn) throw notImplemented('process.report.reportOnFatalError');
  },
};
