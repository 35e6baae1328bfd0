// When the instance and its loop started, and how busy the loop is. Idle time is measured from the
// moment that this module loads.

import * as native from 'native:performance';
import { now } from '../process/clock.js';
import { startTime } from '../process/members.js';
import { process } from '../process/object.js';
import { defineInterface } from '../web_interface.js';
import { kCreate, PerformanceEntry } from './entries.js';

/** @typedef {{ idle: number, active: number, utilization: number }} Utilization */

const NOT_YET = -1;

native.measureIdleTime();
const measuredSince = now();
let loopExit = NOT_YET;

const hasLoopStarted = () => native.loopMetrics()[1] > 0;

class PerformanceNodeTiming extends PerformanceEntry {
  nodeStart = 0;

  // An instance is restored from a snapshot in one step, so these three are one moment.
  v8Start = startTime();
  environment = startTime();
  bootstrapComplete = startTime();

  get duration() {
    return now();
  }

  get loopStart() {
    return hasLoopStarted() ? measuredSince : NOT_YET;
  }

  get loopExit() {
    if (process._exiting && loopExit === NOT_YET) loopExit = now();
    return loopExit;
  }

  get idleTime() {
    return native.loopMetrics()[0];
  }

  get uvMetricsInfo() {
    const [, loopCount, events, eventsWaiting] = native.loopMetrics();
    return { loopCount, events, eventsWaiting };
  }
}
defineInterface(PerformanceNodeTiming);

export const nodeTiming = new PerformanceNodeTiming(kCreate, 'node', 'node');

/** @type {(later?: Utilization, earlier?: Utilization) => Utilization} */
export function eventLoopUtilization(later, earlier) {
  const [idleTime, turns] = native.loopMetrics();
  const current = { idle: idleTime, active: turns > 0 ? now() - measuredSince - idleTime : 0 };
  const [to, from] = earlier && later ? [later, earlier] : [current, later];
  const idle = to.idle - (from?.idle ?? 0);
  const active = to.active - (from?.active ?? 0);
  return { idle, active, utilization: active / (idle + active) || 0 };
}
