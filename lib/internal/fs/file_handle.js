// `FileHandle`, an open file of node:fs/promises.

import * as native from 'native:fs';
import defer * as readline from '../../readline.js';
import defer * as buffers from '../buffer/globals.js';
import { invalidState } from '../errors.js';
import defer * as dom from '../events/dom_exception.js';
import { Emitter } from '../events/emitter.js';
import { withAwaitingFrames } from '../loop/request_errors.js';
import { process } from '../process/object.js';
import { kTransfer } from '../symbols.js';
import { validateBuffer, validateObject } from '../validators.js';
import { DEFAULT_READ_SIZE } from './callback_transfers.js';
import defer * as byteStream from './file_byte_stream.js';
import { pooled } from './forms.js';
import { descriptorOperations, pathOperations } from './operations.js';
import defer * as readStream from './read_stream.js';
import * as transfers from './transfers.js';
import defer * as chunks from './write_chunks.js';
import defer * as writeStream from './write_stream.js';

/** @typedef {import('./forms.js').Operation} Operation */

/** Keeps a handle's descriptor open, even after `close`, until the function it returns is called. */
export const kRetain = Symbol('retain');

const CLOSED = -1;

const forgotten = new FinalizationRegistry((/** @type {number} */ fd) => {
  pooled.close(fd, true, () => {});
  process.emitWarning(`Closing file descriptor ${fd} on garbage collection`);
});

/** @type {Operation} */
const writeWhole = (io, done, fd, data, options) =>
  typeof data !== 'string' && !ArrayBuffer.isView(data) && chunks.isIterable(data)
    ? chunks.writeChunks(fd, data, options)
    : pathOperations.writeFile(io, done, fd, data, options);

export class FileHandle extends Emitter {
  #fd;
  #users = 0;
  #hasWebStream = false;
  /** @type {Promise<void> | undefined} */
  #closing;
  /** @type {(() => void) | undefined} */
  #onIdle;

  /** @param {number} fd */
  constructor(fd) {
    super();
    this.#fd = fd;
    this.close = this.close.bind(this);
    forgotten.register(this, fd, this);
  }

  get fd() {
    return this.#fd;
  }

  #release() {
    if (--this.#users === 0) this.#onIdle?.();
  }

  [kRetain]() {
    this.#users++;
    return () => this.#release();
  }

  /** @type {(syscall: string, operation: Operation, ...args: unknown[]) => Promise<any>} */
  async #use(syscall, operation, a, b, c, d) {
    if (this.#fd === CLOSED)
      throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall });
    this.#users++;
    try {
      return await operation(pooled, undefined, this.#fd, a, b, c, d);
    } catch (error) {
      throw withAwaitingFrames(error);
    } finally {
      this.#release();
    }
  }

  /** @type {(data: unknown, options?: unknown) => Promise<void>} */
  appendFile(data, options) {
    return this.#use('writeFile', writeWhole, data, options);
  }

  /** @type {(data: unknown, options?: unknown) => Promise<void>} */
  writeFile(data, options) {
    return this.#use('writeFile', writeWhole, data, options);
  }

  /** @param {unknown} [options] */
  readFile(options) {
    return this.#use('readFile', pathOperations.readFile, options);
  }

  /** @param {unknown} mode */
  chmod(mode) {
    return this.#use('fchmod', descriptorOperations.fchmod, mode);
  }

  /** @type {(uid: unknown, gid: unknown) => Promise<void>} */
  chown(uid, gid) {
    return this.#use('fchown', descriptorOperations.fchown, uid, gid);
  }

  datasync() {
    return this.#use('fdatasync', descriptorOperations.fdatasync);
  }

  sync() {
    return this.#use('fsync', descriptorOperations.fsync);
  }

  /** @param {unknown} [options] */
  stat(options) {
    return this.#use('fstat', descriptorOperations.fstat, options);
  }

  /** @param {unknown} [size] */
  truncate(size) {
    return this.#use('ftruncate', descriptorOperations.ftruncate, size);
  }

  /** @type {(atime: unknown, mtime: unknown) => Promise<void>} */
  utimes(atime, mtime) {
    return this.#use('futimes', descriptorOperations.futimes, atime, mtime);
  }

  /** @type {(buffer?: any, offset?: any, length?: any, position?: unknown) => Promise<any>} */
  async read(buffer, offset, length, position) {
    if (!ArrayBuffer.isView(buffer)) {
      if (buffer !== undefined && buffer !== null) validateObject(buffer, 'options');
      offset = buffer ?? null;
      ({ buffer = buffers.Buffer.alloc(DEFAULT_READ_SIZE) } = offset ?? {});
      validateBuffer(buffer, 'buffer');
    }
    if (typeof offset === 'object' && offset !== null) ({ offset, length, position } = offset);
    length ??= buffer.byteLength - Number(offset ?? 0);
    const bytesRead = await this.#use('read', transfers.read, buffer, offset, length, position);
    return { __proto__: null, bytesRead, buffer };
  }

  /** @type {(buffers: unknown, position?: unknown) => Promise<any>} */
  async readv(buffers, position) {
    return {
      __proto__: null,
      bytesRead: await this.#use('readv', transfers.readv, buffers, position),
      buffers,
    };
  }

  /** @type {(buffer: unknown, offset?: unknown, length?: unknown, position?: unknown) => Promise<any>} */
  async write(buffer, offset, length, position) {
    const bytesWritten = await this.#use(
      'write',
      transfers.write,
      buffer,
      offset,
      length,
      position,
    );
    return { __proto__: null, bytesWritten, buffer };
  }

  /** @type {(buffers: unknown, position?: unknown) => Promise<any>} */
  async writev(buffers, position) {
    const bytesWritten = await this.#use('writev', transfers.writev, buffers, position);
    return { __proto__: null, bytesWritten, buffers };
  }

  /** @param {object} [options] */
  createReadStream(options) {
    return readStream.ReadStream(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  createWriteStream(options) {
    return writeStream.WriteStream(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  readLines(options) {
    return readline.default.createInterface({
      input: this.createReadStream(options),
      crlfDelay: Infinity,
    });
  }

  readableWebStream(options = {}) {
    if (this.#fd === CLOSED) throw invalidState('The FileHandle is closed');
    if (this.#closing) throw invalidState('The FileHandle is closing');
    if (this.#hasWebStream) throw invalidState('The FileHandle is locked');
    const stream = byteStream.byteStreamOf(this, options);
    this.#hasWebStream = true;
    return stream;
  }

  #giveUp() {
    const fd = this.#fd;
    this.#fd = CLOSED;
    forgotten.unregister(this);
    return fd;
  }

  /**
   * Waits for the calls that are under way.
   * @returns {Promise<void>}
   */
  close() {
    if (this.#closing !== undefined) return this.#closing.catch(() => {});
    if (this.#fd === CLOSED) return Promise.resolve();
    const closing = new Promise((resolve) => {
      this.#onIdle = () => {
        this.#onIdle = undefined;
        resolve(pooled.close(this.#giveUp(), true));
      };
    });
    this.#closing = closing;
    if (this.#users === 0) this.#onIdle?.();
    this.emit('close');
    return closing;
  }

  async [Symbol.asyncDispose]() {
    await this.close();
  }

  [kTransfer]() {
    if (this.#users > 0 || this.#hasWebStream || this.#closing || this.#fd === CLOSED) {
      throw new dom.DOMException(
        'The FileHandle cannot be transferred while in use',
        'DataCloneError',
      );
    }
    native.release(this.#fd);
    return { module: 'internal/fs/file_handle', revive: 'revive', data: this.#giveUp() };
  }
}

/** @param {number} fd */
export function revive(fd) {
  return new FileHandle(native.adopt(fd));
}
