import { Format } from './settings.js';

/**
 * What there is, by the name of its stream class.
 * @type {Record<string, import('./settings.js').Mode>}
 */
export const MODES = {
  Deflate: { format: Format.zlib, compresses: true },
  Inflate: { format: Format.zlib, compresses: false },
  Gzip: { format: Format.gzip, compresses: true },
  Gunzip: { format: Format.gzip, compresses: false },
  DeflateRaw: { format: Format.raw, compresses: true },
  InflateRaw: { format: Format.raw, compresses: false },
  Unzip: { format: Format.zlibOrGzip, compresses: false },
  BrotliCompress: { format: Format.brotli, compresses: true },
  BrotliDecompress: { format: Format.brotli, compresses: false },
  ZstdCompress: { format: Format.zstd, compresses: true },
  ZstdDecompress: { format: Format.zstd, compresses: false },
};
