// How repeated headers become the properties of `message.headers`.

/** A repeat of one of these is dropped. */
const SINGLE_VALUED = new Set([
  'age',
  'authorization',
  'content-length',
  'content-type',
  'etag',
  'expires',
  'from',
  'host',
  'if-modified-since',
  'if-unmodified-since',
  'last-modified',
  'location',
  'max-forwards',
  'proxy-authorization',
  'referer',
  'retry-after',
  'server',
  'user-agent',
]);

/** @typedef {(headers: Record<string, any>, key: string, value: string) => void} Merger */

/** @type {Merger} */
export function joinRepeats(headers, key, value) {
  const earlier = headers[key];
  if (key === 'set-cookie') {
    if (earlier === undefined) headers[key] = [value];
    else earlier.push(value);
  } else if (typeof earlier === 'string') {
    headers[key] = `${earlier}${key === 'cookie' ? '; ' : ', '}${value}`;
  } else {
    headers[key] = value;
  }
}

/** @type {Merger} */
export function joinOrDropRepeats(headers, key, value) {
  if (headers[key] === undefined && key !== 'set-cookie') headers[key] = value;
  else if (!SINGLE_VALUED.has(key)) joinRepeats(headers, key, value);
}

/** @type {Merger} */
export function listRepeats(headers, key, value) {
  headers[key] ??= [];
  headers[key].push(value);
}

/**
 * @param {string[]} raw Names and values in turn.
 * @param {Record<string, any>} headers
 * @param {Merger} merge
 */
export function mergeRaw(raw, headers, merge) {
  for (let index = 0; index < raw.length; index += 2)
    merge(headers, raw[index].toLowerCase(), raw[index + 1]);
  return headers;
}
