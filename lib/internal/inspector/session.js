// A session that knows the commands for CPU profiles and heap snapshots. There is no debugger
// behind it, so every other command fails.

import defer * as profiler from 'native:profiler';
import defer * as v8 from 'native:v8';
import { codedError, notImplemented } from '../errors.js';
import { EventEmitter } from '../events/emitter.js';
import { process } from '../process/object.js';
import { TextDecoder } from '../text/globals.js';
import {
  validateFunction,
  validateInteger,
  validateObject,
  validateString,
} from '../validators.js';

/** @typedef {(error: unknown, result?: object) => void} Callback */

const DEFAULT_INTERVAL_MICROSECONDS = 1000;

/** @type {any} */
const Emitter = EventEmitter;

export class Session extends Emitter {
  #isConnected = false;
  #interval = DEFAULT_INTERVAL_MICROSECONDS;
  /** @type {number | undefined} */
  #profileId;

  connect() {
    if (this.#isConnected) {
      const message = 'The inspector session is already connected';
      throw codedError(Error, 'ERR_INSPECTOR_ALREADY_CONNECTED', message);
    }
    this.#isConnected = true;
  }

  connectToMainThread() {
    throw notImplemented('A session with another thread');
  }

  disconnect() {
    this.#isConnected = false;
    this.#stopProfile();
  }

  /** @type {(method: string, params?: any, callback?: Callback) => void} */
  post(method, params, callback) {
    validateString(method, 'method');
    if (typeof params === 'function') [params, callback] = [undefined, params];
    if (params) validateObject(params, 'params');
    if (callback) validateFunction(callback, 'callback');
    if (!this.#isConnected) {
      throw codedError(Error, 'ERR_INSPECTOR_NOT_CONNECTED', 'Session is not connected');
    }
    let result;
    try {
      result = this.#perform(method, params ?? {}) ?? {};
    } catch (error) {
      return callback ? callback(error) : process.emitWarning(error);
    }
    callback?.(null, result);
  }

  /** @type {(method: string, params: Record<string, any>) => object | undefined} */
  #perform(method, params) {
    switch (method) {
      // Neither profiler needs any preparation.
      case 'Profiler.enable':
      case 'HeapProfiler.enable':
      case 'HeapProfiler.disable':
        break;
      case 'Profiler.disable':
        this.#stopProfile();
        break;
      case 'Profiler.setSamplingInterval':
        validateInteger(params.interval, 'params.interval', 1, 2 ** 31 - 1);
        this.#interval = params.interval;
        break;
      case 'Profiler.start':
        this.#profileId ??= profiler.start(this.#interval);
        break;
      case 'Profiler.stop': {
        const text = this.#stopProfile();
        if (text !== undefined) return { profile: JSON.parse(text) };
        throw codedError(Error, 'ERR_INSPECTOR_COMMAND', 'No profile is being recorded');
      }
      case 'HeapProfiler.takeHeapSnapshot':
        this.#sendHeapSnapshot(params);
        break;
      default:
        throw notImplemented(`The inspector's command ${method}`);
    }
    return undefined;
  }

  #stopProfile() {
    const id = this.#profileId;
    this.#profileId = undefined;
    return id === undefined ? undefined : profiler.stop(id);
  }

  /** @param {{ exposeInternals?: boolean, captureNumericValue?: boolean }} params */
  #sendHeapSnapshot({ exposeInternals, captureNumericValue }) {
    const method = 'HeapProfiler.addHeapSnapshotChunk';
    const decoder = new TextDecoder();
    for (const piece of v8.heapSnapshot(Boolean(exposeInternals), Boolean(captureNumericValue))) {
      const notification = { method, params: { chunk: decoder.decode(piece, { stream: true }) } };
      this.emit(method, notification);
      this.emit('inspectorNotification', notification);
    }
  }
}
