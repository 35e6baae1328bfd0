// Marks and measures.

import { codedError } from '../errors.js';
import defer * as exceptions from '../events/dom_exception.js';
import { now } from '../process/clock.js';
import { validateString } from '../validators.js';
import {
  checkedTimestamp,
  copyOfDetail,
  kCreate,
  PerformanceMark,
  PerformanceMeasure,
} from './entries.js';
import defer * as loop from './loop_timing.js';
import { notifyObservers, timeline } from './observers.js';

const MILESTONES = [
  'nodeStart',
  'v8Start',
  'environment',
  'loopStart',
  'loopExit',
  'bootstrapComplete',
];

/** The latest time of each mark. @type {Map<string, number>} */
const markTimes = new Map();

/**
 * @template {import('./entries.js').PerformanceEntry} Entry
 * @param {Entry} entry
 */
function record(entry) {
  timeline[entry.entryType].push(entry);
  notifyObservers(entry);
  return entry;
}

/** @param {ConstructorParameters<typeof PerformanceMark>} args */
export function mark(...args) {
  const entry = new PerformanceMark(...args);
  markTimes.set(entry.name, entry.startTime);
  return record(entry);
}

/** @type {(point: unknown) => number} */
function timeOf(point) {
  if (typeof point === 'number') return checkedTimestamp(point, 'mark');
  const name = `${point}`;
  const time = MILESTONES.includes(name) ? Reflect.get(loop.nodeTiming, name) : markTimes.get(name);
  if (time !== undefined) return time;
  throw new exceptions.DOMException(
    `The "${name}" performance mark has not been set`,
    'SyntaxError',
  );
}

/** @param {string} message */
const invalidOptions = (message) =>
  codedError(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message);

/** @type {(name: string, startOrOptions?: any, endMark?: unknown) => PerformanceMeasure} */
export function measure(name, startOrOptions, endMark) {
  validateString(name, 'name');
  const hasOptions = typeof startOrOptions === 'object';
  const { start, end, duration, detail } =
    (hasOptions ? startOrOptions : { start: startOrOptions }) ?? {};
  if (hasOptions && endMark !== undefined && (start !== undefined || end !== undefined)) {
    throw invalidOptions('endMark must not be specified');
  }
  if (start !== undefined && end !== undefined && duration !== undefined) {
    throw invalidOptions(
      'Must not have options.start, options.end, and options.duration specified',
    );
  }

  const last = endMark ?? end;
  let from = start === undefined ? 0 : timeOf(start);
  let to = last === undefined ? now() : timeOf(last);
  if (duration !== undefined && start !== undefined) to = from + timeOf(duration);
  else if (duration !== undefined && last !== undefined) from = to - timeOf(duration);
  return record(
    new PerformanceMeasure(kCreate, name, 'measure', from, to - from, copyOfDetail(detail)),
  );
}

/** @type {(type: string, name: unknown) => void} */
export function clearEntries(type, name) {
  const text = name === undefined ? undefined : `${name}`;
  timeline[type] = text === undefined ? [] : timeline[type].filter((entry) => entry.name !== text);
  if (type !== 'mark') return;
  if (text === undefined) markTimes.clear();
  else markTimes.delete(text);
}
