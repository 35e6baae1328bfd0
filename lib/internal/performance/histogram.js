// Histograms whose buckets widen with the value, so that they keep a number of significant figures
// over any range. Their memory is shared with their clones.

import { illegalConstructor, invalidArgType, outOfRange } from '../errors.js';
import { clearInterval, setInterval } from '../loop/timers.js';
import { now } from '../process/clock.js';
import { kClone, kCustomInspect } from '../symbols.js';
import defer * as inspection from '../util/inspect.js';
import { validateInteger, validateNumber, validateObject } from '../validators.js';
import { kCreate } from './entries.js';

// The slots before the buckets.
const [HIGHEST, HALF_ROW, COUNT, EXCEEDS, MIN, MAX, FIRST_BUCKET] = [0, 1, 2, 3, 4, 5, 6];

const NO_MINIMUM = 2n ** 63n - 1n;

/**
 * The first row of buckets has a width of one, and each further half row twice the last's.
 * @type {(slots: Float64Array, value: number) => number}
 */
function bucketOf(slots, value) {
  let index = FIRST_BUCKET;
  let scaled = value;
  for (; scaled >= 2 * slots[HALF_ROW]; scaled = Math.floor(scaled / 2)) index += slots[HALF_ROW];
  return index + scaled;
}

/** @type {(slots: Float64Array) => Generator<{ lowest: number, width: number, count: number }>} */
function* usedBuckets(slots) {
  const half = slots[HALF_ROW];
  const last = bucketOf(slots, slots[MAX]);
  for (let index = bucketOf(slots, slots[MIN]); index <= last; index++) {
    if (slots[index] === 0) continue;
    const row = Math.max(Math.floor((index - FIRST_BUCKET) / half) - 1, 0);
    yield {
      lowest: (index - FIRST_BUCKET - row * half) * 2 ** row,
      width: 2 ** row,
      count: slots[index],
    };
  }
}

/** @type {(slots: Float64Array, value: number, count: number) => void} */
function addValues(slots, value, count) {
  if (value > slots[HIGHEST]) {
    slots[EXCEEDS] += count;
    return;
  }
  slots[MIN] = slots[COUNT] === 0 ? value : Math.min(slots[MIN], value);
  slots[MAX] = Math.max(slots[MAX], value);
  slots[COUNT] += count;
  slots[bucketOf(slots, value)] += count;
}

/** @type {(slots: Float64Array, measure: (value: number) => number) => number} */
function average(slots, measure) {
  let sum = 0;
  for (const { lowest, width, count } of usedBuckets(slots))
    sum += measure(lowest + Math.floor(width / 2)) * count;
  return sum / slots[COUNT];
}

/** @type {(highest: number, figures: number) => Float64Array} */
function createSlots(highest, figures) {
  const header = Float64Array.of(highest, 2 ** Math.ceil(Math.log2(10 ** figures)));
  const slots = new Float64Array(
    new SharedArrayBuffer((bucketOf(header, highest) + 1) * header.BYTES_PER_ELEMENT),
  );
  slots.set(header);
  return slots;
}

/** @type {(histogram: Histogram) => Float64Array} */
let slotsOf;

class Histogram {
  #slots;

  static {
    slotsOf = (histogram) => histogram.#slots;
  }

  /**
   * @param {symbol} key
   * @param {Float64Array} slots
   */
  constructor(key, slots) {
    if (key !== kCreate) throw illegalConstructor();
    this.#slots = slots;
  }

  get count() {
    return this.#slots[COUNT];
  }

  get min() {
    return Number(this.minBigInt);
  }

  get max() {
    return this.#slots[MAX];
  }

  get exceeds() {
    return this.#slots[EXCEEDS];
  }

  get mean() {
    return average(this.#slots, (value) => value);
  }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(average(this.#slots, (value) => (value - mean) ** 2));
  }

  /** The ranks go 0, 50, 75, 87.5 and so on, until the largest value is reached. */
  get percentiles() {
    const values = new Map(this.count === 0 ? [] : [[0, this.min]]);
    for (let above = 50, value = this.min; value < this.max; above /= 2) {
      value = this.percentile(100 - above);
      values.set(100 - above, value);
    }
    return values.set(100, this.max);
  }

  get countBigInt() {
    return BigInt(this.count);
  }

  get minBigInt() {
    return this.count === 0 ? NO_MINIMUM : BigInt(this.#slots[MIN]);
  }

  get maxBigInt() {
    return BigInt(this.max);
  }

  get exceedsBigInt() {
    return BigInt(this.exceeds);
  }

  get percentilesBigInt() {
    return new Map([...this.percentiles].map(([rank, value]) => [rank, BigInt(value)]));
  }

  /** @param {number} percentile */
  percentile(percentile) {
    validateNumber(percentile, 'percentile');
    if (!(percentile > 0 && percentile <= 100))
      throw outOfRange('percentile', '> 0 && <= 100', percentile);
    let left = Math.round((percentile / 100) * this.count);
    for (const { lowest, width, count } of usedBuckets(this.#slots)) {
      left -= count;
      if (left <= 0) return Math.min(lowest + width - 1, this.max);
    }
    return this.max;
  }

  /** @param {number} percentile */
  percentileBigInt(percentile) {
    return BigInt(this.percentile(percentile));
  }

  reset() {
    this.#slots.fill(0, COUNT, bucketOf(this.#slots, this.max) + 1);
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev, percentiles } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(percentiles) };
  }

  [kClone]() {
    const data = { slots: this.#slots, isRecordable: 'record' in this };
    return { module: 'internal/performance/histogram', revive: 'reviveHistogram', data };
  }

  /** @type {(depth: number | null, options: object) => string} */
  [kCustomInspect](depth, options) {
    if (depth !== null && depth < 0) return `[${this.constructor.name}]`;
    const fields = { ...this.toJSON(), percentiles: this.percentiles };
    return `Histogram ${inspection.inspect(fields, { ...options, depth })}`;
  }
}

/** @type {(value: unknown, name: string, min: number) => number} */
function wholeNumber(value, name, min) {
  if (typeof value === 'bigint' && value >= min && value <= NO_MINIMUM) return Number(value);
  const number = typeof value === 'bigint' ? Number(value) : value;
  validateInteger(number, name, min);
  return number;
}

export class RecordableHistogram extends Histogram {
  /** @type {number | undefined} */
  #lastDelta;

  /** @param {number | bigint} value */
  record(value) {
    addValues(slotsOf(this), wholeNumber(value, 'val', 1), 1);
  }

  recordDelta() {
    const time = now();
    if (this.#lastDelta !== undefined)
      addValues(slotsOf(this), Math.round((time - this.#lastDelta) * 1e6), 1);
    this.#lastDelta = time;
  }

  /** @param {RecordableHistogram} other */
  add(other) {
    if (!(other instanceof RecordableHistogram))
      throw invalidArgType('other', 'RecordableHistogram', other);
    const source = slotsOf(other).slice();
    for (const { lowest, count } of usedBuckets(source))
      addValues(slotsOf(this), Math.max(lowest, source[MIN]), count);
    slotsOf(this)[EXCEEDS] += source[EXCEEDS];
  }
}

/** Records the nanoseconds between the ticks of a timer. */
class ELDHistogram extends Histogram {
  #resolution;

  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;

  /**
   * @param {symbol} key
   * @param {number} resolution
   */
  constructor(key, resolution) {
    super(key, createSlots(Number.MAX_SAFE_INTEGER, 3));
    this.#resolution = resolution;
  }

  enable() {
    if (this.#timer) return false;
    const recorder = new RecordableHistogram(kCreate, slotsOf(this));
    this.#timer = setInterval(() => recorder.recordDelta(), this.#resolution).unref();
    return true;
  }

  disable() {
    if (!this.#timer) return false;
    clearInterval(this.#timer);
    this.#timer = undefined;
    return true;
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

/** @param {{ slots: Float64Array, isRecordable: boolean }} data */
export function reviveHistogram({ slots, isRecordable }) {
  return new (isRecordable ? RecordableHistogram : Histogram)(kCreate, slots);
}

/** @param {{ lowest?: number | bigint, highest?: number | bigint, figures?: number }} [options] */
export function createHistogram(options = {}) {
  validateObject(options, 'options');
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  const limit = wholeNumber(
    highest,
    'options.highest',
    2 * wholeNumber(lowest, 'options.lowest', 1),
  );
  validateInteger(figures, 'options.figures', 1, 5);
  return new RecordableHistogram(kCreate, createSlots(limit, figures));
}

/** @param {{ resolution?: number }} [options] */
export function monitorEventLoopDelay(options = {}) {
  validateObject(options, 'options');
  const { resolution = 10 } = options;
  validateInteger(resolution, 'options.resolution', 1);
  return new ELDHistogram(kCreate, resolution);
}
