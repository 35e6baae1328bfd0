// The `HTTPParser` of `_http_common`, on which packages that intercept requests rely.

import { Duplex } from '../stream/duplex.js';
import { Buffer } from '../buffer/globals.js';
import { rawFields } from './field_block.js';
import { COMPLETE, KEEP_ALIVE, majorVersion, minorVersion, UPGRADE } from './head_flags.js';
import { Link } from './link.js';

class ReportingLink extends Link {
  /** @type {Error | undefined} */
  error;
  /** How many bytes of the last input belong to the protocol that was switched to. */
  unparsed = 0;
  #callbacks;
  #readsRequests;

  /**
   * @param {any} callbacks
   * @param {boolean} readsRequests
   * @param {number | undefined} maxHeaderSize
   */
  constructor(callbacks, readsRequests, maxHeaderSize) {
    super(new Duplex({ read() {} }), readsRequests, { maxHeaderSize });
    this.#callbacks = callbacks;
    this.#readsRequests = readsRequests;
  }

  /** @type {(code: number, text: string, fields: string, flags: number) => void} */
  onHead(code, text, fields, flags) {
    this.#callbacks[HTTPParser.kOnMessageBegin]?.();
    const firstLine = this.#readsRequests
      ? [code, text, undefined, undefined]
      : [undefined, undefined, code, text];
    const verdict = this.#callbacks[HTTPParser.kOnHeadersComplete]?.(
      majorVersion(flags),
      minorVersion(flags),
      rawFields(fields),
      ...firstLine,
      (flags & UPGRADE) !== 0,
      (flags & KEEP_ALIVE) !== 0,
    );
    if (flags & UPGRADE || verdict === 2) this.unparsed = this.stop().length;
    else if (verdict) this.core.skipBody();
    if (flags & COMPLETE || this.isStopped) this.onEnd('');
  }

  /** @param {ArrayBuffer} bytes */
  onBody(bytes) {
    this.#callbacks[HTTPParser.kOnBody]?.(Buffer.from(bytes));
  }

  /** @param {string} trailers */
  onEnd(trailers) {
    if (trailers !== '') this.#callbacks[HTTPParser.kOnHeaders]?.(rawFields(trailers), '');
    this.#callbacks[HTTPParser.kOnMessageComplete]?.();
  }

  /** @param {Error} error */
  onParseError(error) {
    this.error = error;
  }
}

export class HTTPParser {
  static REQUEST = 1;
  static RESPONSE = 2;
  static kOnMessageBegin = 0;
  static kOnHeaders = 1;
  static kOnHeadersComplete = 2;
  static kOnBody = 3;
  static kOnMessageComplete = 4;

  /** @type {ReportingLink | null} */
  #link = null;

  /** @type {(type: number, resource?: unknown, maxHeaderSize?: number) => void} */
  initialize(type, _resource, maxHeaderSize) {
    this.#link = new ReportingLink(this, type === HTTPParser.REQUEST, maxHeaderSize);
  }

  /** @type {(bytes: Uint8Array, start?: number, length?: number) => number | Error} */
  execute(bytes, start = 0, length = bytes.length - start) {
    const link = this.#link;
    if (link === null || link.isStopped) return 0;
    link.core.feed(bytes.subarray(start, start + length));
    return link.error ?? length - link.unparsed;
  }

  finish() {
    const link = this.#link;
    link?.core.finish();
    return link?.error;
  }

  close() {
    this.#link = null;
  }

  free() {
    this.close();
  }

  remove() {
    this.close();
  }
}
