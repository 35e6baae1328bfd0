// The timing of fetched resources, as a fetch implementation reports it.

import { invalidArgType } from '../errors.js';
import { Event } from '../events/globals.js';
import { setImmediate } from '../loop/immediates.js';
import { defineInterface } from '../web_interface.js';
import { kCreate, PerformanceEntry } from './entries.js';
import { notifyObservers, timeline } from './observers.js';

/** What the standard takes the headers of a response to weigh. */
const HEADER_SIZE = 300;

/** @typedef {Record<string, any>} Timing The Fetch standard's "fetch timing info". */

/** @type {(timing: Timing, cacheMode: string) => Record<string, unknown>} */
function attributesOf(timing, cacheMode) {
  const connection = timing.finalConnectionTimingInfo;
  const bodySize = cacheMode === 'validated' ? 0 : timing.encodedBodySize;
  return {
    nextHopProtocol: connection?.ALPNNegotiatedProtocol,
    workerStart: timing.finalServiceWorkerStartTime,
    redirectStart: timing.redirectStartTime,
    redirectEnd: timing.redirectEndTime,
    fetchStart: timing.postRedirectStartTime,
    domainLookupStart: connection?.domainLookupStartTime,
    domainLookupEnd: connection?.domainLookupEndTime,
    connectStart: connection?.connectionStartTime,
    connectEnd: connection?.connectionEndTime,
    secureConnectionStart: connection?.secureConnectionStartTime,
    requestStart: timing.finalNetworkRequestStartTime,
    responseStart: timing.finalNetworkResponseStartTime,
    responseEnd: timing.endTime,
    transferSize: cacheMode === 'local' ? 0 : bodySize + HEADER_SIZE,
    encodedBodySize: timing.encodedBodySize,
    decodedBodySize: timing.decodedBodySize,
  };
}

export class PerformanceResourceTiming extends PerformanceEntry {}
defineInterface(PerformanceResourceTiming);

let capacity = 250;

/** Entries that wait for a listener to make room. @type {PerformanceEntry[]} */
let overflow = [];

/** @param {number} size */
export function setCapacity(size) {
  if (typeof size === 'bigint' || typeof size === 'symbol')
    throw invalidArgType('maxSize', 'number', size);
  capacity = size >>> 0;
}

/** @param {{ dispatchEvent(event: Event): unknown }} target */
function askForRoom(target) {
  while (overflow.length > 0) {
    if (timeline.resource.length >= capacity)
      target.dispatchEvent(new Event('resourcetimingbufferfull'));
    const room = capacity - timeline.resource.length;
    if (room <= 0) overflow = [];
    else timeline.resource = timeline.resource.concat(overflow.splice(0, room));
  }
}

/**
 * @param {Parameters<typeof askForRoom>[0]} target
 * @param {any[]} report The arguments of `performance.markResourceTiming`.
 */
export function markResourceTiming(target, report) {
  const [timing, url, initiatorType, , cacheMode, , responseStatus, deliveryType = ''] = report;
  const { startTime, endTime } = timing;
  const entry = new PerformanceResourceTiming(
    kCreate,
    url,
    'resource',
    startTime,
    endTime - startTime,
  );
  Object.assign(entry, {
    initiatorType,
    ...attributesOf(timing, cacheMode),
    deliveryType,
    responseStatus,
  });
  notifyObservers(entry);
  if (timeline.resource.length < capacity && overflow.length === 0) timeline.resource.push(entry);
  else if (overflow.push(entry) === 1) setImmediate(askForRoom, target);
  return entry;
}
