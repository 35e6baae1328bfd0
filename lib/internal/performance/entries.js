import { codedError, illegalConstructor, missingArgs } from '../errors.js';
import defer * as cloning from '../messaging/structured_clone.js';
import { now } from '../process/clock.js';
import { kCustomInspect } from '../symbols.js';
import { validateNumber, validateObject } from '../validators.js';
import { defineInterface, inspectFields } from '../web_interface.js';

/** Lets lib/ call a constructor that programs may not. */
export const kCreate = Symbol('create');

/** @type {(time: unknown, name: string) => number} */
export function checkedTimestamp(time, name) {
  validateNumber(time, name);
  if (time >= 0) return time;
  throw codedError(
    TypeError,
    'ERR_PERFORMANCE_INVALID_TIMESTAMP',
    `${time} is not a valid timestamp`,
  );
}

/** @param {unknown} detail */
export const copyOfDetail = (detail) =>
  typeof detail === 'object' && detail ? cloning.structuredClone(detail) : (detail ?? null);

export class PerformanceEntry {
  #name;
  #entryType;
  #startTime;
  #duration;

  /** @param {symbol} [key] */
  constructor(key = undefined, name = '', entryType = '', startTime = 0, duration = 0) {
    if (key !== kCreate) throw illegalConstructor();
    this.#name = name;
    this.#entryType = entryType;
    this.#startTime = startTime;
    this.#duration = duration;
  }

  get name() {
    return this.#name;
  }

  get entryType() {
    return this.#entryType;
  }

  get startTime() {
    return this.#startTime;
  }

  get duration() {
    return this.#duration;
  }

  /** Every attribute, those of a subclass too. */
  toJSON() {
    /** @type {Record<string, unknown>} */
    const fields = {
      name: this.name,
      entryType: this.entryType,
      startTime: this.startTime,
      duration: this.duration,
    };
    for (const name in this) if (typeof this[name] !== 'function') fields[name] = this[name];
    return fields;
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    return inspectFields(this, this.toJSON(), depth, options);
  }
}
defineInterface(PerformanceEntry);

/** An entry with details, such as that of a garbage collection. */
export class PerformanceNodeEntry extends PerformanceEntry {
  #detail;

  /**
   * @param {symbol} [key]
   * @param {unknown} [detail]
   */
  constructor(
    key = undefined,
    name = '',
    entryType = '',
    startTime = 0,
    duration = 0,
    detail = null,
  ) {
    super(key, name, entryType, startTime, duration);
    this.#detail = detail;
  }

  get detail() {
    return this.#detail;
  }
}
defineInterface(PerformanceNodeEntry);

export class PerformanceMeasure extends PerformanceNodeEntry {}
defineInterface(PerformanceMeasure);

export class PerformanceMark extends PerformanceNodeEntry {
  /** @param {[name?: unknown, options?: { startTime?: number, detail?: unknown } | null]} args */
  constructor(...args) {
    if (args.length === 0) throw missingArgs('name');
    const name = `${args[0]}`;
    const options = args[1] ?? {};
    validateObject(options, 'options');
    const startTime = checkedTimestamp(options.startTime ?? now(), 'startTime');
    super(kCreate, name, 'mark', startTime, 0, copyOfDetail(options.detail));
  }
}
defineInterface(PerformanceMark);

/**
 * A list of entries by the time they started, with only those of a name or a type if one is given.
 * @type {(entries: PerformanceEntry[], name?: string, type?: string) => PerformanceEntry[]}
 */
export function selectEntries(entries, name, type) {
  return entries
    .filter(
      (entry) =>
        (name ?? entry.name) === entry.name && (type ?? entry.entryType) === entry.entryType,
    )
    .sort((first, second) => first.startTime - second.startTime);
}
