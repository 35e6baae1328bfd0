// The URLs that fetch answers without a network.

import bufferModule from '../../buffer.js';
import { Buffer } from '../buffer/globals.js';
import { ResponseState } from './response.js';
import { withoutFragment } from './urls.js';

/** @import { URL } from '../url/globals.js' */

const BASE64_MARK = /; *base64$/i;
const MEDIA_TYPE = /^[\w!#$%&'*+.^`|~-]+\/[\w!#$%&'*+.^`|~-]+(?=\s*(?:;|$))/;

/** @type {(state: ResponseState, href: string) => void} */
function readData(state, href) {
  const comma = href.indexOf(',');
  if (comma < 0) throw new Error('failed to fetch the data URL');
  const label = href.slice('data:'.length, comma).trim();
  const text = href
    .slice(comma + 1)
    .replace(/%[\da-f]{2}/gi, (code) => String.fromCharCode(Number.parseInt(code.slice(1), 16)));
  state.source = new Uint8Array(
    Buffer.from(BASE64_MARK.test(label) ? bufferModule.atob(text) : text, 'latin1'),
  );
  const type = label.replace(BASE64_MARK, '').replace(/^;/, 'text/plain;');
  const isValid = MEDIA_TYPE.test(type);
  state.implyType(
    isValid
      ? type.replace(MEDIA_TYPE, (essence) => essence.toLowerCase())
      : 'text/plain;charset=US-ASCII',
  );
}

/** @type {(state: ResponseState, href: string, method: string) => void} */
function readBlob(state, href, method) {
  const blob =
    method === 'GET' ? /** @type {any} */ (bufferModule).resolveObjectURL(href) : undefined;
  if (blob === undefined) throw new Error('invalid method or blob URL');
  state.source = blob;
  state.list = [
    'content-length',
    'content-length',
    `${blob.size}`,
    'content-type',
    'content-type',
    blob.type,
  ];
}

/** @type {(url: URL, method: string) => ResponseState} */
export function fetchLocally(url, method) {
  const state = new ResponseState();
  if (url.protocol === 'data:') readData(state, withoutFragment(url.href));
  else if (url.protocol === 'blob:') readBlob(state, withoutFragment(url.href), method);
  else throw new Error(`unknown scheme: ${url.protocol}`);
  state.statusText = 'OK';
  return state;
}
