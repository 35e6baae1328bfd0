import { Buffer } from '../buffer/globals.js';
import { codedError, invalidArgType } from '../errors.js';
import { nextTick } from '../loop/ticks.js';
import { Writable } from '../stream/writable.js';
import { toBoolean } from './arguments.js';
import { copyOptions, extendFileStream, kFile, StreamFile } from './file_stream.js';

/** @typedef {(error?: Error | null) => void} Done */

const MOST_FRUITLESS_WRITES = 5;

/**
 * @this {any}
 * @param {unknown} path
 * @param {unknown} [given]
 * @returns {any}
 */
export function WriteStream(path, given) {
  if (!Object.prototype.isPrototypeOf.call(WriteStream.prototype, this))
    return Reflect.construct(WriteStream, [path, given]);
  const options = copyOptions(given);
  const file = new StreamFile(this, path, options, 'w');
  const { write, writev } = file.calls;
  if (!write && !writev) throw invalidArgType('options.fs.write', 'Function', write);
  if (write) file.require('write');
  else this._write = null;
  if (writev) file.require('writev');
  else this._writev = null;
  file.flushes = toBoolean(options.flush ?? undefined, 'options.flush');
  if (file.flushes) file.require('fsync');

  this[kFile] = file;
  this.bytesWritten = 0;
  options.decodeStrings = true;
  Writable.call(this, options);
  if (options.encoding) this.setDefaultEncoding(options.encoding);
}

extendFileStream(WriteStream, Writable, '_writableState');

/** @type {(buffers: Uint8Array[], count: number) => Uint8Array[]} */
function withoutFirstBytes(buffers, count) {
  let index = 0;
  while (index < buffers.length && buffers[index].length <= count) count -= buffers[index++].length;
  return index === buffers.length
    ? []
    : [buffers[index].subarray(count), ...buffers.slice(index + 1)];
}

/**
 * Goes on after a short write.
 * @param {any} stream
 * @param {Uint8Array[]} buffers
 * @param {boolean} isBatch Whether to use `writev`.
 * @param {Done} done
 */
function writeAll(stream, buffers, isBatch, done, fruitless = 0) {
  const file = stream[kFile];
  /** @type {(error: any, count: number) => void} */
  const onWritten = (error, count) => {
    if (error?.code === 'EAGAIN') [error, count] = [null, 0];
    const isWanted = file.finishCall();
    if (error) return done(error);
    if (!isWanted) {
      return done(
        codedError(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed'),
      );
    }
    stream.bytesWritten += count;
    if (stream.pos !== undefined) stream.pos += count;
    const rest = withoutFirstBytes(buffers, count);
    if (rest.length === 0) return done();
    if (count === 0 && fruitless === MOST_FRUITLESS_WRITES) {
      return done(codedError(Error, 'ERR_SYSTEM_ERROR', 'A system error occurred: write failed'));
    }
    writeAll(stream, rest, isBatch, done, count === 0 ? fruitless + 1 : 0);
  };
  file.startCall();
  if (isBatch) file.calls.writev(stream.fd, buffers, stream.pos, onWritten);
  else file.calls.write(stream.fd, buffers[0], 0, buffers[0].length, stream.pos, onWritten);
}

/** @type {(data: Uint8Array, encoding: string, done: Done) => void} */
WriteStream.prototype._write = function (data, _encoding, done) {
  writeAll(this, [data], false, done);
};

/** @type {(writes: { chunk: Uint8Array }[], done: Done) => void} */
WriteStream.prototype._writev = function (writes, done) {
  const chunks = writes.map(({ chunk }) => chunk);
  // Copying many short chunks, such as lines, costs less than handing each of them to the pool.
  const areLines = chunks.length > 32 && this.writableLength < chunks.length * 512;
  writeAll(this, areLines ? [Buffer.concat(chunks)] : chunks, true, done);
};

/**
 * @this {any}
 * @param {() => void} [callback]
 */
WriteStream.prototype.close = function (callback) {
  if (callback && this.closed) return nextTick(callback);
  if (callback) this.once('close', callback);
  if (!this.autoClose) this.once('finish', this.destroy);
  this.end();
};

WriteStream.prototype.destroySoon = Writable.prototype.end;
