// The global names. Most load their module when they are first used.

import { defineLazyProperty } from '../lazy_property.js';
import { load } from '../library.js';
import { clearImmediate, setImmediate } from '../loop/immediates.js';
import { queueMicrotask } from '../loop/ticks.js';
import { clearInterval, clearTimeout, setInterval, setTimeout } from '../loop/timers.js';
import { process } from '../process/object.js';
import { kCustomPromisify } from '../symbols.js';

/** Each module with the exports of it that are global. */
const LAZY_GLOBALS = {
  'internal/buffer/globals': ['Buffer', 'atob', 'btoa'],
  'internal/console/global': ['console'],
  'internal/text/globals': ['TextEncoder', 'TextDecoder'],
  'internal/url/globals': ['URL', 'URLSearchParams'],
  'internal/url/pattern': ['URLPattern'],
  'internal/blob/globals': ['Blob', 'File'],
  'internal/events/dom_exception': ['DOMException', 'QuotaExceededError'],
  'internal/events/globals': [
    'Event',
    'CustomEvent',
    'EventTarget',
    'AbortController',
    'AbortSignal',
  ],
  'internal/web_streams/globals': [
    'ReadableStream',
    'ReadableStreamDefaultReader',
    'ReadableStreamBYOBReader',
    'ReadableStreamBYOBRequest',
    'ReadableByteStreamController',
    'ReadableStreamDefaultController',
    'WritableStream',
    'WritableStreamDefaultWriter',
    'WritableStreamDefaultController',
    'TransformStream',
    'TransformStreamDefaultController',
    'ByteLengthQueuingStrategy',
    'CountQueuingStrategy',
    'TextEncoderStream',
    'TextDecoderStream',
  ],
  'internal/zlib/web_streams': ['CompressionStream', 'DecompressionStream'],
  'internal/web_crypto/globals': ['crypto', 'Crypto'],
  'internal/web_crypto/crypto_key': ['CryptoKey'],
  'internal/web_crypto/subtle': ['SubtleCrypto'],
  'internal/fetch/globals': ['fetch', 'Request', 'Response', 'Headers', 'FormData'],
  'internal/web_socket/globals': ['WebSocket', 'CloseEvent', 'ErrorEvent'],
  'internal/messaging/structured_clone': ['structuredClone'],
  'internal/messaging/globals': [
    'MessageChannel',
    'MessagePort',
    'MessageEvent',
    'BroadcastChannel',
  ],
  'internal/performance/globals': ['performance', 'Performance'],
  'internal/performance/entries': ['PerformanceEntry', 'PerformanceMark', 'PerformanceMeasure'],
  'internal/performance/observers': ['PerformanceObserver', 'PerformanceObserverEntryList'],
  'internal/performance/resources': ['PerformanceResourceTiming'],
  'internal/scheduling/globals': [
    'scheduler',
    'Scheduler',
    'TaskController',
    'TaskSignal',
    'TaskPriorityChangeEvent',
  ],
  'internal/navigator': ['navigator', 'Navigator'],
};

const ENUMERABLE = [
  'atob',
  'btoa',
  'crypto',
  'fetch',
  'navigator',
  'performance',
  'structuredClone',
];

export function defineGlobals() {
  Object.assign(globalThis, {
    global: globalThis,
    clearImmediate,
    setImmediate,
    clearInterval,
    clearTimeout,
    setInterval,
    setTimeout,
    queueMicrotask,
  });
  Object.defineProperties(globalThis, {
    process: { value: process, writable: true, configurable: true },
    [Symbol.toStringTag]: { value: 'global', configurable: true },
  });

  for (const [id, names] of Object.entries(LAZY_GLOBALS)) {
    for (const name of names) {
      defineLazyProperty(globalThis, name, () => load(id)[name], ENUMERABLE.includes(name));
    }
  }
  for (const timer of [setTimeout, setImmediate]) {
    defineLazyProperty(timer, kCustomPromisify, () => load('timers/promises').default[timer.name]);
  }
}
