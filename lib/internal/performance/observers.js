import * as native from 'native:performance';
import { dnsTiming } from '../dns/timing.js';
import { illegalConstructor, invalidArgType, invalidArgValue, missingArgs } from '../errors.js';
import defer * as exceptions from '../events/dom_exception.js';
import defer * as httpTiming from '../http/timing.js';
import { setImmediate } from '../loop/immediates.js';
import { now } from '../process/clock.js';
import { kCustomInspect } from '../symbols.js';
import { validateFunction, validateObject } from '../validators.js';
import { defineInterface, inspectFields } from '../web_interface.js';
import { kCreate, PerformanceNodeEntry, selectEntries } from './entries.js';

/** @import { PerformanceEntry } from './entries.js' */

const ENTRY_TYPES = Object.freeze(['dns', 'function', 'gc', 'http', 'mark', 'measure', 'resource']);

/** The entries that `performance` keeps, by type. @type {Record<string, PerformanceEntry[]>} */
export const timeline = { mark: [], measure: [], resource: [] };

/** What each observer that is connected wants, and how to reach it. @type {Map<object, { types: Set<string>, add(entry: PerformanceEntry): void }>} */
const connected = new Map();

/** @param {string} type */
export const isObserved = (type) => connected.values().some(({ types }) => types.has(type));

/** @type {(name: string, type: string) => (detail: any) => void} */
function startEntry(name, type) {
  const start = now();
  return (detail) =>
    notifyObservers(new PerformanceNodeEntry(kCreate, name, type, start, now() - start, detail));
}

let isTimingHttp = false;

/** Turns on those sources of entries that have an observer, and the others off. */
function watchSources() {
  native.watchCollections(isObserved('gc'));
  dnsTiming.start = isObserved('dns') ? (name) => startEntry(name, 'dns') : undefined;
  if (isTimingHttp === isObserved('http')) return;
  isTimingHttp = !isTimingHttp;
  httpTiming.setTiming(isTimingHttp ? notifyObservers : null);
}

/** @param {PerformanceEntry} entry */
export function notifyObservers(entry) {
  for (const { types, add } of connected.values()) if (types.has(entry.entryType)) add(entry);
}

/** @type {(age: number, duration: number, kind: number, flags: number) => void} */
export function onCollection(age, duration, kind, flags) {
  notifyObservers(
    new PerformanceNodeEntry(kCreate, 'gc', 'gc', now() - age, duration, { kind, flags }),
  );
}

export class PerformanceObserverEntryList {
  #entries;

  /**
   * @param {symbol} [key]
   * @param {PerformanceEntry[]} [entries]
   */
  constructor(key = undefined, entries = []) {
    if (key !== kCreate) throw illegalConstructor();
    this.#entries = entries;
  }

  getEntries() {
    return selectEntries(this.#entries);
  }

  /** @param {string} type */
  getEntriesByType(type) {
    if (arguments.length === 0) throw missingArgs('type');
    return selectEntries(this.#entries, undefined, `${type}`);
  }

  /** @type {(name: string, type?: string) => PerformanceEntry[]} */
  getEntriesByName(name, type = undefined) {
    if (arguments.length === 0) throw missingArgs('name');
    return selectEntries(this.#entries, `${name}`, type);
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    return inspectFields(this, this.#entries, depth, options);
  }
}
defineInterface(PerformanceObserverEntryList);

export class PerformanceObserver {
  #callback;

  /** @type {PerformanceEntry[]} */
  #records = [];

  /** Whether it was given `entryTypes` rather than `type`. @type {boolean | undefined} */
  #takesLists;

  /** @param {(list: PerformanceObserverEntryList, observer: PerformanceObserver) => void} callback */
  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#callback = callback;
  }

  static get supportedEntryTypes() {
    return ENTRY_TYPES;
  }

  /** @param {{ entryTypes?: string[], type?: string, buffered?: boolean }} [options] */
  observe(options = {}) {
    validateObject(options, 'options');
    const { entryTypes, type, buffered } = options;
    const isList = entryTypes !== undefined;
    if (!isList && type === undefined) throw missingArgs('options.entryTypes', 'options.type');
    if (isList && type !== undefined) {
      throw invalidArgValue('options.entryTypes', entryTypes, 'can not be set with options.type');
    }
    if (isList && !Array.isArray(entryTypes))
      throw invalidArgType('options.entryTypes', 'string[]', entryTypes);
    if ((this.#takesLists ?? isList) !== isList) {
      const message = 'PerformanceObserver can not change between entryTypes and type';
      throw new exceptions.DOMException(message, 'InvalidModificationError');
    }
    this.#takesLists = isList;

    const types = new Set(entryTypes ?? [...(connected.get(this)?.types ?? []), `${type}`]);
    connected.set(this, { types, add: (entry) => this.#add(entry) });
    watchSources();
    if (buffered && type !== undefined && Object.hasOwn(timeline, type)) {
      for (const entry of timeline[type]) this.#add(entry);
    }
  }

  disconnect() {
    this.#records = [];
    this.#takesLists = undefined;
    connected.delete(this);
    watchSources();
  }

  takeRecords() {
    return this.#records.splice(0);
  }

  /** @param {PerformanceEntry} entry */
  #add(entry) {
    if (this.#records.push(entry) > 1) return;
    setImmediate(() => {
      const records = this.#records.splice(0);
      if (records.length > 0)
        this.#callback(new PerformanceObserverEntryList(kCreate, records), this);
    });
  }
}
defineInterface(PerformanceObserver);
