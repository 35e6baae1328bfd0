import { Buffer } from '../buffer/globals.js';
import { outOfRange } from '../errors.js';
import { finished } from '../stream/finished.js';
import { fail } from '../stream/lifecycle.js';
import { Readable } from '../stream/readable.js';
import { validateInteger } from '../validators.js';
import { copyOptions, extendFileStream, kFile, StreamFile } from './file_stream.js';

/**
 * @this {any}
 * @param {unknown} path
 * @param {unknown} [given]
 * @returns {any}
 */
export function ReadStream(path, given) {
  if (!Object.prototype.isPrototypeOf.call(ReadStream.prototype, this))
    return Reflect.construct(ReadStream, [path, given]);
  const options = copyOptions(given);
  const { start, end = Infinity } = options;
  if (start !== undefined) validateInteger(start, 'start', 0);
  if (end !== Infinity) validateInteger(end, 'end', 0);
  if (start > end) throw outOfRange('start', `<= "end" (here: ${end})`, start);

  this[kFile] = new StreamFile(this, path, options, 'r');
  this[kFile].require('read');
  this.end = end;
  this.bytesRead = 0;
  if (options.highWaterMark === undefined) options.highWaterMark = 64 * 1024;
  Readable.call(this, options);
}

extendFileStream(ReadStream, Readable, '_readableState');

/**
 * @this {any}
 * @param {number} wanted
 */
ReadStream.prototype._read = function (wanted) {
  const size = Math.min(wanted, this.end - (this.pos ?? this.bytesRead) + 1);
  if (size <= 0) {
    this.push(null);
    return;
  }

  const file = this[kFile];
  const buffer = Buffer.allocUnsafeSlow(size);
  file.startCall();
  file.calls.read(
    this.fd,
    buffer,
    0,
    size,
    this.pos,
    (/** @type {Error} */ error, /** @type {number} */ count) => {
      if (!file.finishCall()) return;
      if (error) return fail(this, error);
      if (!(count > 0)) return this.push(null);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      // A view of a short read would hold on to the rest, and show what that memory held before.
      this.push(count === size ? buffer : Buffer.from(buffer.buffer.slice(0, count)));
    },
  );
};

/**
 * @this {any}
 * @param {unknown} callback
 */
ReadStream.prototype.close = function (callback) {
  if (typeof callback === 'function') finished(this, callback);
  this.destroy();
};
