// What requests and responses share: headers and a body, each kept in its cheapest form until the
// program asks for the `Headers` or the stream.

import * as native from 'native:http';
import defer * as blobs from '../blob/globals.js';
import defer * as types from '../util/types.js';
import defer * as webStreams from '../web_streams/globals.js';
import defer * as forms from './form_encoding.js';
import { getHeader, hasHeader, listFromBlock } from './header_list.js';
import { headersAround } from './headers.js';
import { closeByteStream, Inflow, joinChunks } from './inflow.js';
import { isObject, mixIn } from './web_idl.js';

/** @import { Blob } from '../blob/globals.js' */
/** @import { ReadableStream } from '../web_streams/globals.js' */
/** @import { HeaderList } from './header_list.js' */
/** @import { Headers } from './headers.js' */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {string | Bytes | Blob | Inflow} Source Its bytes are never changed. */

const kIsDisturbed = Symbol.for('nodejs.stream.disturbed');

/** @param {string | Bytes} source */
function copyOf(source) {
  return typeof source === 'string' ? new Uint8Array(native.encodeText(source)) : source.slice();
}

/** @param {Source} source */
function streamOf(source) {
  if (source instanceof Inflow) return source.toStream();
  if (typeof source !== 'string' && !(source instanceof Uint8Array)) return source.stream();
  return new webStreams.ReadableStream({
    type: 'bytes',
    /** @param {any} controller */
    pull(controller) {
      if (source.length > 0) controller.enqueue(copyOf(source));
      closeByteStream(controller);
    },
  });
}

/** @param {Record<PropertyKey, any>} iterable */
function streamOfIterable(iterable) {
  const iterator = iterable[Symbol.asyncIterator]();
  return new webStreams.ReadableStream({
    type: 'bytes',
    /** @param {any} controller */
    async pull(controller) {
      for (;;) {
        const { done, value } = await iterator.next();
        if (done) return closeByteStream(controller);
        const bytes = typeof value === 'string' ? copyOf(value) : copyOfBuffer(value);
        if (bytes.length > 0) return controller.enqueue(bytes);
      }
    },
    cancel: () => iterator.return?.(),
  });
}

/** @param {ArrayBufferLike | ArrayBufferView} value */
function copyOfBuffer(value) {
  if (!ArrayBuffer.isView(value)) return new Uint8Array(value).slice();
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice();
}

/** @param {ReadableStream} stream */
function isSpoiled(stream) {
  return stream.locked || Reflect.get(stream, kIsDisturbed) === true;
}

/** @param {unknown} chunk */
export function checkChunk(chunk) {
  if (!types.isUint8Array(chunk)) throw new TypeError('Received non-Uint8Array chunk');
  return /** @type {Bytes} */ (chunk);
}

/** @param {ReadableStream} stream */
async function readStream(stream) {
  const reader = stream.getReader();
  const chunks = [];
  for (let step = await reader.read(); !step.done; step = await reader.read()) {
    chunks.push(checkChunk(step.value));
  }
  return chunks.length === 1 ? copyOfBuffer(chunks[0]) : joinChunks(chunks);
}

export class Message {
  /** @type {HeaderList | null} */
  list = null;
  /** Until there is a list: the headers as the parser gave them. */
  block = '';
  /** Until there is a list: the content type that the body implies. */
  impliedType = '';
  /** @type {Headers | null} */
  headers = null;
  isImmutable = false;

  /** @type {Source | null} */
  source = null;
  /** @type {ReadableStream | null} Once there is one, it is the body. */
  stream = null;
  wasTaken = false;

  headerList() {
    if (this.list === null) {
      const type = this.impliedType;
      this.list = type === '' ? listFromBlock(this.block) : ['content-type', 'content-type', type];
    }
    return this.list;
  }

  headersObject() {
    this.headers ??= headersAround(this.headerList(), this.isImmutable);
    return this.headers;
  }

  /** @param {string} type */
  implyType(type) {
    if (this.list === null) this.impliedType = type;
    else if (type !== '' && !hasHeader(this.list, 'content-type')) {
      this.list.push('content-type', 'content-type', type);
    }
  }

  /** @param {any} init A `BodyInit`, given after the headers. */
  setBody(init) {
    if (!isObject(init)) {
      this.source = `${init}`;
      this.implyType('text/plain;charset=UTF-8');
    } else if (ArrayBuffer.isView(init) || types.isAnyArrayBuffer(init)) {
      this.source = copyOfBuffer(/** @type {ArrayBufferView} */ (init));
    } else {
      this.#setObjectBody(init);
    }
  }

  /** @param {any} init Known by its tag, so that the classes of packages such as undici pass. */
  #setObjectBody(init) {
    const tag = init[Symbol.toStringTag];
    if (tag === 'ReadableStream' && init instanceof webStreams.ReadableStream) {
      if (isSpoiled(init))
        throw new TypeError('Response body object should not be disturbed or locked');
      this.stream = init;
    } else if (tag === 'URLSearchParams') {
      this.source = `${init}`;
      this.implyType('application/x-www-form-urlencoded;charset=UTF-8');
    } else if (tag === 'FormData') {
      const { blob, type } = forms.encodeMultipart(init);
      this.source = blob;
      this.implyType(type);
    } else if (tag === 'Blob' || tag === 'File') {
      if (init instanceof blobs.Blob) this.source = init;
      else this.stream = streamOfIterable(init.stream());
      this.implyType(init.type);
    } else if (typeof init[Symbol.asyncIterator] === 'function') {
      this.stream = streamOfIterable(init);
    } else {
      this.setBody(`${init}`);
    }
  }

  get hasBody() {
    return this.source !== null || this.stream !== null;
  }

  get isUsed() {
    return (
      this.wasTaken || (this.stream !== null && Reflect.get(this.stream, kIsDisturbed) === true)
    );
  }

  get isUnusable() {
    return this.wasTaken || (this.stream !== null && isSpoiled(this.stream));
  }

  bodyStream() {
    if (this.stream === null && this.source !== null) {
      this.stream = streamOf(this.wasTaken ? '' : this.source);
      if (this.wasTaken) this.stream.getReader().read();
    }
    return this.stream;
  }

  /**
   * Uses the body up.
   * @returns {Source | ReadableStream | null}
   */
  takeBody() {
    if (this.isUnusable) throw new TypeError('Body is unusable: Body has already been read');
    const body = this.stream ?? this.source;
    this.wasTaken = body !== null;
    return body;
  }

  /** @param {Message} other Gets copies of the headers and the body. */
  copyContentTo(other) {
    other.list = this.headerList().slice();
    other.isImmutable = this.isImmutable;
    if (this.stream === null && !(this.source instanceof Inflow)) {
      other.source = this.source;
    } else {
      [this.stream, other.stream] = /** @type {ReadableStream} */ (this.bodyStream()).tee();
    }
  }

  /** @returns {Bytes | Promise<Bytes>} Bytes that the caller owns. */
  readBytes() {
    const body = this.takeBody() ?? '';
    if (body instanceof Inflow) return body.readAll();
    if (typeof body === 'string' || body instanceof Uint8Array) return copyOf(body);
    return body === this.stream ? readStream(body) : /** @type {Blob} */ (body).bytes();
  }

  /** @returns {string | Promise<string>} */
  readText() {
    if (typeof this.source === 'string' && this.stream === null) {
      this.takeBody();
      return withoutMark(this.source.toWellFormed());
    }
    const bytes = this.readBytes();
    return bytes instanceof Promise ? bytes.then(decode) : decode(bytes);
  }

  get contentType() {
    return getHeader(this.headerList(), 'content-type') ?? '';
  }
}

/** @param {string} text */
function withoutMark(text) {
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

/** @param {Bytes} bytes */
function decode(bytes) {
  return withoutMark(native.decodeText(bytes));
}

/**
 * Gives a class the members of the Body mixin.
 * @param {Function} Class
 * @param {(self: any) => Message} messageOf
 */
export function includeBody(Class, messageOf) {
  mixIn(Class, {
    get body() {
      return messageOf(this).bodyStream();
    },
    get bodyUsed() {
      return messageOf(this).isUsed;
    },
    async arrayBuffer() {
      return (await messageOf(this).readBytes()).buffer;
    },
    async blob() {
      const message = messageOf(this);
      const type = message.contentType.replaceAll('; ', ';');
      return new blobs.Blob([await message.readBytes()], { type });
    },
    async bytes() {
      return messageOf(this).readBytes();
    },
    async formData() {
      const message = messageOf(this);
      return forms.decodeForm(await message.readBytes(), message.contentType);
    },
    async json() {
      const text = messageOf(this).readText();
      return JSON.parse(typeof text === 'string' ? text : await text);
    },
    async text() {
      return messageOf(this).readText();
    },
  });
}
