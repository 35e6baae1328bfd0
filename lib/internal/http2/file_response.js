// respondWithFile and respondWithFD.

import * as native from 'native:http2';
import fileSystem from '../../fs.js';
import { Buffer } from '../buffer/globals.js';
import { invalidArgType, invalidArgValue } from '../errors.js';
import { validateObject } from '../validators.js';
import { INTERNAL_ERROR } from './constants.js';
import { http2Error } from './errors.js';
import { addField, fieldOf } from './fields.js';
import { forbidsBody, responseHeaders, sendHead, validateCanRespond } from './response_head.js';

/** @import { Headers } from './fields.js' */
/** @import { StreamCore } from './stream_core.js' */

const fs = /** @type {any} */ (fileSystem);
const CHUNK_SIZE = 128 * 1024;

/** One file on its way out through a stream. */
class FileResponse {
  fd = -1;
  ownsDescriptor = false;

  /**
   * @param {StreamCore} core
   * @param {unknown} headers
   * @param {unknown} options
   */
  constructor(core, headers, options) {
    validateCanRespond(core);
    validateObject(options, 'options');
    for (const [name, type] of [
      ['offset', 'number'],
      ['length', 'number'],
      ['statCheck', 'function'],
    ]) {
      const value = options[name];
      if (value !== undefined && typeof value !== type)
        throw invalidArgValue(`options.${name}`, value);
    }
    this.core = core;
    this.options = { ...options };
    /** @type {Headers} */
    this.headers = responseHeaders(headers, options);
    const status = Number(fieldOf(this.headers, ':status'));
    if (forbidsBody(status) || core.isHead) throw http2Error('PAYLOAD_FORBIDDEN', status);
  }

  release() {
    if (this.ownsDescriptor) fs.close(this.fd, () => {});
  }

  /** @param {unknown} error */
  fail(error) {
    this.release();
    if (this.options.onError) this.options.onError(error);
    else this.core.stream.destroy(error);
  }

  /**
   * Asks `statCheck`, and returns whether the response is still wanted.
   * @param {object} stat
   */
  isWanted(stat) {
    const { core, headers } = this;
    const { statCheck, offset = 0, length = -1 } = this.options;
    if (core.isClosed || statCheck?.call(core.stream, stat, headers, { offset, length }) === false)
      return false;
    return !core.isClosed && core.sentHeaders === undefined;
  }

  /** @param {any} stat That of a file that was opened by its path. */
  sendOpened(stat) {
    const { offset = 0, length = -1 } = this.options;
    if (stat.isDirectory()) return this.fail(http2Error('SEND_FILE'));
    if (!stat.isFile() && (offset !== 0 || length >= 0))
      return this.fail(http2Error('SEND_FILE_NOSEEK'));
    if (!this.isWanted(stat)) return this.release();
    if (!stat.isFile()) return this.send(-1, -1);
    const rest = Math.max(0, stat.size - Math.max(offset, 0));
    const size = length < 0 ? rest : Math.min(rest, length);
    addField(this.headers, 'content-length', size);
    this.send(offset, size);
  }

  /**
   * @param {number} offset Negative for the file's current position.
   * @param {number} length Negative for all that is left.
   */
  send(offset, length) {
    const { core } = this;
    try {
      sendHead(core, this.headers, { waitForTrailers: this.options.waitForTrailers });
    } catch (error) {
      this.release();
      return void core.stream.destroy(error);
    }
    core.sendsFile = true;
    core.stream.end();
    this.#pump(offset, length < 0 ? Number.POSITIVE_INFINITY : length)
      .catch(() => core.close(INTERNAL_ERROR))
      .finally(() => this.release());
  }

  /** @type {(offset: number, length: number) => Promise<void>} */
  async #pump(offset, length) {
    const { core } = this;
    const buffer = Buffer.allocUnsafeSlow(Math.min(length, CHUNK_SIZE));
    for (let done = 0; done < length && !core.isGone; ) {
      const size = await this.#read(buffer, length - done, offset < 0 ? null : offset + done);
      if (size === 0 || core.isGone) break;
      done += size;
      core.touch();
      const isQueued = core.queue(buffer.subarray(0, size), 'buffer');
      if (done >= length || !isQueued) break;
      await new Promise((resolve) => {
        core.onWritten = resolve;
      });
    }
    if (!core.isGone) native.end(core.connection, core.id, core.awaitsTrailers);
  }

  /** @type {(buffer: Uint8Array, most: number, position: number | null) => Promise<number>} */
  #read(buffer, most, position) {
    const { promise, resolve, reject } = Promise.withResolvers();
    /** @type {(error: unknown, size: number) => void} */
    const settle = (error, size) => (error ? reject(error) : resolve(size));
    fs.read(this.fd, buffer, 0, Math.min(buffer.length, most), position, settle);
    return promise;
  }
}

/** @type {(core: StreamCore, file: any, headers: unknown, options: unknown) => void} */
export function respondWithDescriptor(core, file, headers, options) {
  const response = new FileResponse(core, headers, options);
  response.fd = typeof file?.readFile === 'function' ? file.fd : file;
  if (typeof response.fd !== 'number') throw invalidArgType('fd', ['number', 'FileHandle'], file);
  const { statCheck, offset = 0, length = -1 } = response.options;
  if (statCheck === undefined) return response.send(offset, length);
  fs.fstat(response.fd, (/** @type {unknown} */ error, /** @type {object} */ stat) => {
    if (error) core.stream.destroy(error);
    else if (response.isWanted(stat)) response.send(offset, length);
  });
}

/** @type {(core: StreamCore, path: unknown, headers: unknown, options: unknown) => void} */
export function respondWithPath(core, path, headers, options) {
  const response = new FileResponse(core, headers, options);
  fs.open(path, 'r', (/** @type {unknown} */ openError, /** @type {number} */ fd) => {
    if (openError) return response.fail(openError);
    response.fd = fd;
    response.ownsDescriptor = true;
    fs.fstat(fd, (/** @type {unknown} */ error, /** @type {object} */ stat) => {
      if (error) response.fail(error);
      else response.sendOpened(stat);
    });
  });
}
