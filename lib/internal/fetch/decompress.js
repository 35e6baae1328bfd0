import zlib from '../../zlib.js';
import { listItems } from '../http/syntax.js';
import { Inflow } from './inflow.js';

const MAX_CODINGS = 5;
const { Z_SYNC_FLUSH, BROTLI_OPERATION_FLUSH, ZSTD_e_flush } = zlib.constants;

/** As in browsers, a body may lack the end of its compressed form. */
const lenient = (/** @type {number} */ finishFlush) => ({ finishFlush, chunkSize: 64 * 1024 });

/** @type {Record<string, (first: Uint8Array) => any>} */
const DECODERS = {
  gzip: () => zlib.createGunzip(lenient(Z_SYNC_FLUSH)),
  'x-gzip': () => zlib.createGunzip(lenient(Z_SYNC_FLUSH)),
  // Servers send it both with and without zlib's header.
  deflate: (first) =>
    ((first[0] & 0x0f) === 8 ? zlib.createInflate : zlib.createInflateRaw)(lenient(Z_SYNC_FLUSH)),
  br: () => zlib.createBrotliDecompress(lenient(BROTLI_OPERATION_FLUSH)),
  zstd: () => zlib.createZstdDecompress(lenient(ZSTD_e_flush)),
};

/** @type {(input: Inflow, coding: string) => Inflow} */
function undo(input, coding) {
  /** @type {any} */
  let decoder = null;
  const output = new Inflow({
    pause: () => decoder?.pause(),
    resume: () => decoder?.resume(),
    cancel(reason) {
      decoder?.destroy();
      input.cancel(reason);
    },
  });
  const start = (/** @type {Uint8Array} */ first) =>
    DECODERS[coding](first)
      .on('data', (/** @type {Uint8Array} */ chunk) => output.write(new Uint8Array(chunk)))
      .on('drain', () => input.resume())
      .on('end', () => {
        output.end();
        input.cancel(undefined);
      })
      .on('error', (/** @type {Error} */ cause) => {
        output.fail(new TypeError('terminated', { cause }));
        input.cancel(cause);
      });

  input.drainInto({
    write(chunk) {
      decoder ??= start(chunk);
      if (!decoder.write(chunk)) input.pause();
    },
    end: () => (decoder ?? output).end(),
    fail(error) {
      decoder?.destroy();
      output.fail(error);
    },
  });
  return output;
}

/**
 * Returns the body as it is if a coding is unknown.
 * @param {Inflow} body
 * @param {string} header The Content-Encoding.
 */
export function decompress(body, header) {
  const codings = listItems(header);
  if (codings.length > MAX_CODINGS) {
    throw new Error(
      `too many content-encodings in response: ${codings.length}, maximum allowed is ${MAX_CODINGS}`,
    );
  }
  return codings.every((coding) => Object.hasOwn(DECODERS, coding))
    ? codings.reduceRight(undo, body)
    : body;
}
