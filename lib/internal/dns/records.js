// The types of DNS records, and the values that stand for them.

/**
 * @typedef {import('native:dns').Answer} Answer
 * @typedef {object} RecordType
 * @property {number} number
 * @property {string} method
 * @property {(fields: any[]) => any} value What `method` gives for one record.
 * @property {string} [key] The name of that value in `resolveAny`, unless it is an object.
 */

/** @type {(...names: string[]) => (fields: any[]) => object} */
const named =
  (...names) =>
  (fields) =>
    Object.fromEntries(names.map((name, index) => [name, fields[index]]));

/** @param {any[]} fields */
const first = (fields) => fields[0];

/** @type {Record<string, RecordType>} */
export const RECORD_TYPES = {
  A: { number: 1, method: 'resolve4', value: first, key: 'address' },
  CNAME: { number: 5, method: 'resolveCname', value: first, key: 'value' },
  AAAA: { number: 28, method: 'resolve6', value: first, key: 'address' },
  MX: {
    number: 15,
    method: 'resolveMx',
    value: ([priority, exchange]) => ({ exchange, priority, type: 'MX' }),
  },
  NS: { number: 2, method: 'resolveNs', value: first, key: 'value' },
  TXT: { number: 16, method: 'resolveTxt', value: first, key: 'entries' },
  SRV: {
    number: 33,
    method: 'resolveSrv',
    value: ([priority, weight, port, name]) => ({ name, port, priority, weight, type: 'SRV' }),
  },
  NAPTR: {
    number: 35,
    method: 'resolveNaptr',
    value: ([order, preference, flags, service, regexp, replacement]) => ({
      flags,
      service,
      regexp,
      replacement,
      order,
      preference,
    }),
  },
  PTR: { number: 12, method: 'resolvePtr', value: first, key: 'value' },
  SOA: {
    number: 6,
    method: 'resolveSoa',
    value: named('nsname', 'hostmaster', 'serial', 'refresh', 'retry', 'expire', 'minttl'),
  },
  TLSA: {
    number: 52,
    method: 'resolveTlsa',
    value: named('certUsage', 'selector', 'match', 'data'),
  },
  CAA: {
    number: 257,
    method: 'resolveCaa',
    value: ([critical, tag, value]) => ({ critical, [tag]: value, type: 'CAA' }),
  },
};

export const ANY = { number: 255, method: 'resolveAny' };

/** @type {(answers: Answer[], type: RecordType) => Answer[]} */
const ofType = (answers, { number }) => answers.filter((answer) => answer[0] === number);

/** @param {Answer[]} answers */
function everyValue(answers) {
  return Object.entries(RECORD_TYPES).flatMap(([name, type]) =>
    ofType(answers, type).map(([, ttl, fields]) => {
      const value = type.value(fields);
      if (type.key === 'address') return { address: value, ttl, type: name };
      return { ...(type.key ? { [type.key]: value } : value), type: name };
    }),
  );
}

/**
 * @param {Answer[]} answers
 * @param {string} name Of the type that was asked for.
 * @param {boolean} withTtl
 * @returns {unknown[]}
 */
export function valuesOf(answers, name, withTtl) {
  if (name === 'ANY') return everyValue(answers);
  const type = RECORD_TYPES[name];
  const wanted = ofType(answers, type);
  if (!withTtl || type.key !== 'address') return wanted.map((answer) => type.value(answer[2]));
  // An address found through an alias lasts no longer than the alias.
  const limit = Math.min(...ofType(answers, RECORD_TYPES.CNAME).map((answer) => answer[1]));
  return wanted.map(([, ttl, [address]]) => ({ address, ttl: Math.min(ttl, limit) }));
}
