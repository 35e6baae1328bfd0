// Forms as bodies: multipart/form-data (RFC 7578) and application/x-www-form-urlencoded.

import defer * as crypto from '../../crypto.js';
import { Blob, File } from '../blob/globals.js';
import { Buffer } from '../buffer/globals.js';
import { URLSearchParams } from '../url/globals.js';
import { FormData } from './form_data.js';

const PARAMETER = /;[\t ]*([^=;\s]+)[\t ]*=[\t ]*(?:"([^"]*)"|([^;]*))/g;
const LINE_BREAK = /\r\n|\r|\n/g;

/** @param {string} name */
const escapeName = (name) => name.replace(/[\r\n"]/g, encodeURIComponent);

/** @param {string} name */
const unescapeName = (name) => name.replace(/%(?:0d|0a|22)/gi, decodeURIComponent);

/**
 * Files are not read here: the result refers to them.
 * @param {Iterable<[string, any]>} form
 */
export function encodeMultipart(form) {
  const boundary = `----formdata-${crypto.default.randomUUID()}`;
  const parts = [];
  for (const [name, value] of form) {
    const field = escapeName(name.replace(LINE_BREAK, '\r\n'));
    const start = `--${boundary}\r\nContent-Disposition: form-data; name="${field}"`;
    if (typeof value === 'string') {
      parts.push(`${start}\r\n\r\n${value.replace(LINE_BREAK, '\r\n')}\r\n`);
      continue;
    }
    const type = value.type || 'application/octet-stream';
    const filename = escapeName(value.name ?? 'blob');
    parts.push(`${start}; filename="${filename}"\r\nContent-Type: ${type}\r\n\r\n`, value, '\r\n');
  }
  parts.push(`--${boundary}--\r\n`);
  return { blob: new Blob(parts), type: `multipart/form-data; boundary=${boundary}` };
}

/** @param {string} header Such as `form-data; name="a"`. */
function parametersOf(header) {
  /** @type {Map<string, string>} */
  const parameters = new Map();
  for (const [, name, quoted, bare] of header.matchAll(PARAMETER)) {
    parameters.set(name.toLowerCase(), quoted ?? bare.trim());
  }
  return parameters;
}

/** @param {string} reason */
function malformed(reason) {
  return new TypeError('Failed to parse body as FormData.', { cause: new TypeError(reason) });
}

/** @param {Map<string, string>} parameters */
function filenameIn(parameters) {
  const extended = /^utf-8'[^']*'(.*)$/i.exec(parameters.get('filename*') ?? '');
  if (extended === null) {
    const plain = parameters.get('filename');
    return plain && unescapeName(plain);
  }
  try {
    return decodeURIComponent(extended[1]);
  } catch {
    throw malformed('a file name is not valid UTF-8');
  }
}

/**
 * @param {FormData} form
 * @param {Buffer} part Its headers, an empty line and its content.
 */
function addPart(form, part) {
  const headEnd = part.indexOf('\r\n\r\n');
  if (headEnd < 0) throw malformed('the headers of a part do not end');
  /** @type {Map<string, string>} */
  const headers = new Map();
  for (const line of part.toString('utf8', 0, headEnd).split('\r\n')) {
    const colon = line.indexOf(':');
    if (colon <= 0) throw malformed('a part has a malformed header');
    headers.set(line.slice(0, colon).trim().toLowerCase(), line.slice(colon + 1).trim());
  }

  const disposition = headers.get('content-disposition') ?? '';
  const parameters = parametersOf(disposition);
  const name = parameters.get('name');
  if (name === undefined || !/^form-data\b/i.test(disposition))
    throw malformed('a part has no name');

  let content = part.subarray(headEnd + 4);
  if (headers.get('content-transfer-encoding')?.toLowerCase() === 'base64') {
    content = Buffer.from(content.toString('latin1'), 'base64');
  }
  const filename = filenameIn(parameters);
  const type = headers.get('content-type') ?? 'text/plain';
  const value =
    filename === undefined ? content.toString() : new File([content], filename, { type });
  form.append(unescapeName(name), value);
}

/**
 * @param {FormData} form
 * @param {Buffer} body
 * @param {string | undefined} boundary
 */
function addParts(form, body, boundary) {
  if (!boundary) throw malformed('the Content-Type header has no boundary');
  const delimiter = Buffer.from(`\r\n--${boundary}`, 'latin1');
  const opening = delimiter.subarray(2);
  let position = body.indexOf(opening);
  if (position < 0) throw malformed('the body has no boundary');
  position += opening.length;

  for (;;) {
    const next = body.toString('latin1', position, position + 2);
    if (next === '--') return;
    if (next !== '\r\n') throw malformed('a boundary is not followed by a line break');
    const end = body.indexOf(delimiter, position + 2);
    if (end < 0) throw malformed('the last boundary is missing');
    addPart(form, body.subarray(position + 2, end));
    position = end + delimiter.length;
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {string} contentType
 */
export function decodeForm(bytes, contentType) {
  const body = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const essence = contentType.split(';', 1)[0].trim().toLowerCase();
  const form = new FormData();
  if (essence === 'multipart/form-data') {
    addParts(form, body, parametersOf(contentType).get('boundary'));
  } else if (essence === 'application/x-www-form-urlencoded') {
    // The "&" keeps a leading "?" from being taken for the start of a query.
    for (const [name, value] of /** @type {any} */ (new URLSearchParams(`&${body}`)))
      form.append(name, value);
  } else {
    throw new TypeError(
      'Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".',
    );
  }
  return form;
}
