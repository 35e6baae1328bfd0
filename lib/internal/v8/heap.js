import * as native from 'native:v8';
import defer * as fs from '../../fs.js';
import defer * as stream from '../../stream.js';
import defer * as buffers from '../buffer/globals.js';
import { process } from '../process/object.js';
import defer * as inspection from '../util/inspect.js';
import { validateFunction, validateObject, validateOneOf } from '../validators.js';
import { thread } from '../worker/thread.js';

let snapshotCount = 0;

export function getHeapStatistics() {
  return Object.fromEntries(native.heapStatistics());
}

export function getHeapCodeStatistics() {
  return Object.fromEntries(native.codeStatistics());
}

export function getHeapSpaceStatistics() {
  return native
    .spaceStatistics()
    .map(([name, figures]) => ({ space_name: name, ...Object.fromEntries(figures) }));
}

export function getCppHeapStatistics(type = 'detailed') {
  validateOneOf(type, 'type', ['brief', 'detailed']);
  const totals = Object.fromEntries(native.cppHeapStatistics());
  return { ...totals, space_statistics: [], type_names: [], detail_level: type };
}

/**
 * @param {{ exposeInternals?: boolean, exposeNumericValues?: boolean }} [options]
 * @returns {[withInternals: boolean, withNumbers: boolean]}
 */
export function readSnapshotOptions(options = {}) {
  validateObject(options, 'options');
  return [Boolean(options.exposeInternals), Boolean(options.exposeNumericValues)];
}

/** @param {ArrayBuffer[]} pieces */
export function snapshotStream(pieces) {
  const chunks = pieces.map((piece) => new buffers.FastBuffer(piece));
  return stream.default.Readable.from(chunks, { objectMode: false });
}

/** @param {object} [options] */
export function getHeapSnapshot(options) {
  return snapshotStream(native.heapSnapshot(...readSnapshotOptions(options)));
}

/** Such as "Heap.20270104.101500.4711.0.001.heapsnapshot". */
export function snapshotName() {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const time = local.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '.');
  const sequence = String(++snapshotCount).padStart(3, '0');
  return `Heap.${time}.${process.pid}.${thread.id}.${sequence}.heapsnapshot`;
}

/**
 * @param {string} [filename]
 * @param {object} [options]
 */
export function writeHeapSnapshot(filename = snapshotName(), options = undefined) {
  const modes = readSnapshotOptions(options);
  const fd = fs.default.openSync(filename, 'w', 0o600);
  try {
    for (const piece of native.heapSnapshot(...modes))
      fs.default.writeFileSync(fd, new Uint8Array(piece));
  } finally {
    fs.default.closeSync(fd);
  }
  return filename;
}

/**
 * @param {Function} type
 * @param {{ format?: 'count' | 'summary' }} [options]
 */
export function queryObjects(type, options = {}) {
  validateFunction(type, 'constructor');
  validateObject(options, 'options');
  const { format = 'count' } = options;
  validateOneOf(format, 'options.format', ['count', 'summary']);
  const heirs = native.findHeirs(type.prototype);
  return format === 'count'
    ? heirs.length
    : heirs.map((heir) => inspection.inspect(heir, { depth: 0 }));
}
