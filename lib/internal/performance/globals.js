// `performance`. Most programs only ask it the time, so the rest loads when it is used.

import * as clock from 'native:clock';
import { illegalConstructor, missingArgs } from '../errors.js';
import { defineEventHandler, EventTarget } from '../events/event_target.js';
import { now } from '../process/clock.js';
import { kCustomInspect } from '../symbols.js';
import { defineInterface, inspectFields } from '../web_interface.js';
import defer * as entries from './entries.js';
import defer * as loop from './loop_timing.js';
import defer * as observers from './observers.js';
import defer * as resources from './resources.js';
import defer * as timing from './timerify.js';
import defer * as user from './user_timing.js';
import { defineLazyProperty } from '../lazy_property.js';

const kOnly = Symbol('only');
const timeOrigin = Math.round(clock.startDate() * 1000) / 1000;

/** @type {(name?: string, type?: string) => unknown[]} */
const findEntries = (name, type) =>
  entries.selectEntries(Object.values(observers.timeline).flat(), name, type);

export class Performance extends EventTarget {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    if (key !== kOnly) throw illegalConstructor();
    super();
  }

  now() {
    return now();
  }

  get timeOrigin() {
    return timeOrigin;
  }

  get nodeTiming() {
    return loop.nodeTiming;
  }

  /** @param {Parameters<typeof user.mark>} args */
  mark(...args) {
    return user.mark(...args);
  }

  /** @type {typeof user.measure} */
  measure(name, startOrOptions = undefined, endMark = undefined) {
    if (arguments.length === 0) throw missingArgs('name');
    return user.measure(name, startOrOptions, endMark);
  }

  /** @param {string} [name] */
  clearMarks(name = undefined) {
    user.clearEntries('mark', name);
  }

  /** @param {string} [name] */
  clearMeasures(name = undefined) {
    user.clearEntries('measure', name);
  }

  /** @param {string} [name] */
  clearResourceTimings(name = undefined) {
    user.clearEntries('resource', name);
  }

  getEntries() {
    return findEntries();
  }

  /** @type {(name: string, type?: string) => unknown[]} */
  getEntriesByName(name, type = undefined) {
    if (arguments.length === 0) throw missingArgs('name');
    return findEntries(`${name}`, type === undefined ? type : `${type}`);
  }

  /** @param {string} type */
  getEntriesByType(type) {
    if (arguments.length === 0) throw missingArgs('type');
    return findEntries(undefined, `${type}`);
  }

  /** @param {unknown[]} report */
  markResourceTiming(...report) {
    return resources.markResourceTiming(performance, report);
  }

  /** @param {number} size */
  setResourceTimingBufferSize(size) {
    if (arguments.length === 0) throw missingArgs('maxSize');
    resources.setCapacity(size);
  }

  toJSON() {
    return {
      nodeTiming: loop.nodeTiming,
      timeOrigin,
      eventLoopUtilization: loop.eventLoopUtilization(),
    };
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    return inspectFields(this, { nodeTiming: loop.nodeTiming, timeOrigin }, depth, options);
  }
}
defineInterface(Performance);
defineEventHandler(Performance.prototype, 'resourcetimingbufferfull');
defineLazyProperty(
  Performance.prototype,
  'eventLoopUtilization',
  () => loop.eventLoopUtilization,
  false,
);
defineLazyProperty(Performance.prototype, 'timerify', () => timing.timerify, false);

export const performance = new Performance(kOnly);
