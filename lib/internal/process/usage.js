// What the process uses: time, memory, and whatever keeps it running.

import * as native from 'native:process';
import { invalidArgValue } from '../errors.js';
import { REFERENCED_IMMEDIATES, REFERENCED_TIMERS, state } from '../loop/state.js';
import { validateNumber, validateObject } from '../validators.js';

/** @typedef {{ user: number, system: number }} CpuUsage */

const RESOURCE_FIELDS = [
  'userCPUTime',
  'systemCPUTime',
  'maxRSS',
  'sharedMemorySize',
  'unsharedDataSize',
  'unsharedStackSize',
  'minorPageFault',
  'majorPageFault',
  'swappedOut',
  'fsRead',
  'fsWrite',
  'ipcSent',
  'ipcReceived',
  'signalsCount',
  'voluntaryContextSwitches',
  'involuntaryContextSwitches',
];

/** @type {(previous: CpuUsage | undefined, ofThisThread: boolean) => CpuUsage} */
function cpuUsageSince(previous, ofThisThread) {
  const [user, system] = native.resourceUsage(ofThisThread);
  if (!previous) return { user, system };
  validateObject(previous, 'prevValue');
  for (const [name, value] of Object.entries({ user: previous.user, system: previous.system })) {
    validateNumber(value, `prevValue.${name}`);
    if (value >= 0 && value <= Number.MAX_SAFE_INTEGER) continue;
    throw invalidArgValue(`prevValue.${name}`, value, 'is invalid', RangeError);
  }
  return { user: user - previous.user, system: system - previous.system };
}

/** @param {CpuUsage} [previous] */
export const cpuUsage = (previous) => cpuUsageSince(previous, false);

/** @param {CpuUsage} [previous] */
export const threadCpuUsage = (previous) => cpuUsageSince(previous, true);

export function resourceUsage() {
  const values = native.resourceUsage(false);
  return Object.fromEntries(RESOURCE_FIELDS.map((name, index) => [name, values[index]]));
}

export function memoryUsage() {
  const [heapTotal, heapUsed, external] = native.heapUsage();
  // The only memory outside its heap that V8 counts here is that of buffers.
  return { rss: native.residentSize(), heapTotal, heapUsed, external, arrayBuffers: external };
}
memoryUsage.rss = () => native.residentSize();

export const { constrainedMemory, availableMemory } = native;

/** @type {(kind: string, count: number) => string[]} */
const repeated = (kind, count) => new Array(count).fill(kind);

export function getActiveResourcesInfo() {
  return [
    ...repeated('FSReqCallback', native.requestCount()),
    ...native.activeResources().map(([kind]) => kind),
    ...repeated('Timeout', state[REFERENCED_TIMERS]),
    ...repeated('Immediate', state[REFERENCED_IMMEDIATES]),
  ];
}

export function _getActiveHandles() {
  return native.activeResources().map(([, resource]) => resource.owner ?? resource);
}

/** Requests have no object of their own, so each gets one that only names its kind. */
export function _getActiveRequests() {
  return repeated('FSReqCallback', native.requestCount()).map((kind) => ({ kind }));
}
