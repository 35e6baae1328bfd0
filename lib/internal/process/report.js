// Diagnostic reports, made on request.

import * as native from 'native:process';
import * as build from 'native:versions';
import defer * as fs from '../../fs.js';
import defer * as os from '../../os.js';
import { notImplemented } from '../errors.js';
import { validateObject, validateString } from '../validators.js';
import { process } from './object.js';

let written = 0;

/** @param {string | null} filename */
function header(filename) {
  const machine = os.default;
  const [glibcVersionRuntime, glibcVersionCompiler] = build.glibc();
  const date = new Date();
  return {
    reportVersion: 5,
    event: 'JavaScript API',
    trigger: filename === null ? 'GetReport' : 'API',
    filename,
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

/** @type {(error: Error | undefined, filename: string | null) => object} */
function makeReport(error = new Error('JavaScript Callstack'), filename) {
  validateObject(error, 'err');
  const [message, ...stack] = `${error.stack}`.split('\n').map((line) => line.trim());
  const [totalMemory, usedMemory, externalMemory, memoryLimit] = native.heapUsage();
  const usage = process.resourceUsage();
  return {
    header: header(filename),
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

export const report = {
  directory: '',
  filename: '',
  compact: false,
  excludeNetwork: false,
  excludeEnv: false,

  /** @param {Error} [error] */
  getReport: (error) => makeReport(error, null),

  /** @type {(file?: string | Error, error?: Error) => string} */
  writeReport(file, error) {
    if (typeof file === 'object' && file !== null) [file, error] = [undefined, file];
    if (file !== undefined) validateString(file, 'file');
    const name = file || report.filename || defaultFilename();
    const text = JSON.stringify(makeReport(error, name), undefined, report.compact ? 0 : 2);
    const path = report.directory ? `${report.directory}/${name}` : name;
    if (name === 'stdout' || name === 'stderr') process[name].write(`${text}\n`);
    else fs.default.writeFileSync(path, `${text}\n`);
    return name;
  },
};

for (const trigger of ['reportOnFatalError', 'reportOnSignal', 'reportOnUncaughtException']) {
  Object.defineProperty(report, trigger, {
    enumerable: true,
    get: () => false,
    set(isOn) {
      if (isOn) throw notImplemented(`process.report.${trigger}`);
    },
  });
}
