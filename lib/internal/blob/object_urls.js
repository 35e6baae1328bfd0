// The Blobs that have a "blob:" URL.

import defer * as crypto from '../../crypto.js';
import { invalidArgType } from '../errors.js';
import { isBlob } from './globals.js';

/** @type {Map<string, import('./globals.js').Blob>} */
const blobs = new Map();

/** @param {unknown} url */
const withoutFragment = (url) => `${url}`.split('#', 1)[0];

/** @param {unknown} blob */
export function createObjectURL(blob) {
  if (!isBlob(blob)) throw invalidArgType('obj', 'Blob', blob);
  const url = `blob:nodedata:${crypto.default.randomUUID()}`;
  blobs.set(url, blob);
  return url;
}

/** @param {string} url */
export function revokeObjectURL(url) {
  blobs.delete(url);
}

/** @param {unknown} url */
export function resolveObjectURL(url) {
  const blob = blobs.get(withoutFragment(url));
  return blob?.slice(0, blob.size, blob.type);
}
