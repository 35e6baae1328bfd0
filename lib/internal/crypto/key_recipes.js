// What OpenSSL needs to be told in order to generate a key pair of each kind.

import * as groups from 'native:groups';
import { codedError, invalidArgValue } from '../errors.js';
import {
  validateBuffer,
  validateInt32,
  validateObject,
  validateString,
  validateUint32,
} from '../validators.js';
import { bigintToBytes } from './bytes.js';
import { requireDigest } from './digests.js';
import { incompatibleOptions, warnOfDeprecation } from './errors.js';
import { curveNamed, isKnownKind } from './key_kinds.js';

/** @import { NamedValue } from './types.js' */
/** @typedef {[algorithm: string, recipe: number, settings: NamedValue[], domain?: object]} Recipe */
/** @typedef {(options: Record<string, any>) => Recipe} Cook */

// What the settings describe, numbered as in src/bindings/crypto/key_binding.cc.
const KEY = 0;
const NEW_DOMAIN = 1;
const GIVEN_DOMAIN = 2;

/** @type {(value: unknown) => boolean} */
const isGiven = (value) => value !== undefined && value !== null;

/** @type {Cook} */
function rsa({ modulusLength, publicExponent }) {
  validateUint32(modulusLength, 'options.modulusLength');
  const exponent = publicExponent ?? 0x10001;
  validateUint32(exponent, 'options.publicExponent');
  const e = { name: 'e', bignum: bigintToBytes(BigInt(exponent)) };
  return ['RSA', KEY, [{ name: 'bits', integer: modulusLength }, e]];
}

/**
 * An option of RSA-PSS that names a digest, and that once had another name.
 * @param {Record<string, any>} options
 * @param {string} name
 * @param {string} oldName
 * @returns {string | undefined}
 */
function digestOption(options, name, oldName) {
  const { [name]: value, [oldName]: oldValue } = options;
  if (value !== undefined) validateString(value, `options.${name}`);
  if (oldValue === undefined) return value;
  warnOfDeprecation(
    'DEP0154',
    `"options.${oldName}" is deprecated, use "options.${name}" instead.`,
  );
  validateString(oldValue, `options.${oldName}`);
  if (value !== undefined && value !== oldValue)
    throw invalidArgValue(`options.${oldName}`, oldValue);
  return oldValue;
}

/** @type {Cook} */
function rsaPss(options) {
  const settings = rsa(options)[2];
  if (options.saltLength !== undefined) validateInt32(options.saltLength, 'options.saltLength', 0);
  const digest = digestOption(options, 'hashAlgorithm', 'hash');
  const maskDigest = digestOption(options, 'mgf1HashAlgorithm', 'mgf1Hash') ?? digest;
  const digestSize = digest === undefined ? undefined : requireDigest(digest).size;
  if (maskDigest !== undefined) requireDigest(maskDigest, 'MGF1 digest');
  settings.push(
    { name: 'digest', text: digest },
    { name: 'mgf1-digest', text: maskDigest },
    { name: 'saltlen', integer: options.saltLength ?? digestSize },
  );
  return ['RSA-PSS', KEY, settings];
}

/** @type {Cook} */
function dsa({ modulusLength, divisorLength }) {
  validateUint32(modulusLength, 'options.modulusLength');
  if (isGiven(divisorLength)) validateInt32(divisorLength, 'options.divisorLength', 0);
  const divisor = { name: 'qbits', integer: divisorLength };
  return ['DSA', NEW_DOMAIN, [{ name: 'pbits', integer: modulusLength }, divisor]];
}

/** @type {Cook} */
function ec({ namedCurve, paramEncoding }) {
  validateString(namedCurve, 'options.namedCurve');
  if (isGiven(paramEncoding) && paramEncoding !== 'named' && paramEncoding !== 'explicit') {
    throw invalidArgValue('options.paramEncoding', paramEncoding);
  }
  const { name, domain } = curveNamed(namedCurve);
  if (paramEncoding !== 'explicit') return ['EC', KEY, [], domain];
  return [
    'EC',
    KEY,
    [
      { name: 'group', text: name },
      { name: 'encoding', text: 'explicit' },
    ],
  ];
}

/** @type {Cook} */
function dh(options) {
  const { group, prime, primeLength, generator } = options;
  const pairs = [
    ['group', 'prime'],
    ['group', 'primeLength'],
    ['group', 'generator'],
    ['prime', 'primeLength'],
  ];
  for (const [first, second] of pairs) {
    if (isGiven(options[first]) && isGiven(options[second]))
      throw incompatibleOptions(first, second);
  }
  if (isGiven(group)) validateString(group, 'options.group');
  else if (isGiven(prime)) validateBuffer(prime, 'options.prime');
  else if (isGiven(primeLength)) validateInt32(primeLength, 'options.primeLength', 0);
  else {
    const message = 'At least one of the group, prime, or primeLength options is required';
    throw codedError(TypeError, 'ERR_MISSING_OPTION', message);
  }
  const base = generator ?? 2;
  validateInt32(base, 'options.generator', 0);

  if (isGiven(primeLength)) {
    return [
      'DH',
      NEW_DOMAIN,
      [
        { name: 'type', text: 'generator' },
        { name: 'pbits', integer: primeLength },
        { name: 'safeprime-generator', integer: base },
      ],
    ];
  }
  const p = { name: 'p', bignum: prime ?? groups.namedPrime(group) };
  return ['DH', GIVEN_DOMAIN, [p, { name: 'g', bignum: bigintToBytes(BigInt(base)) }]];
}

const COOKS = new Map(Object.entries({ rsa, 'rsa-pss': rsaPss, dsa, ec, dh }));

/**
 * @param {string} kind
 * @param {unknown} options
 * @returns {[string, number, NamedValue[], object | undefined]}
 */
export function recipeFor(kind, options) {
  if (!isKnownKind(kind)) throw invalidArgValue('type', kind, 'must be a supported key type');
  const cook = COOKS.get(kind);
  if (cook === undefined) return [kind, KEY, [], undefined];
  validateObject(options, 'options');
  const [algorithm, recipe, settings, domain] = cook(options);
  return [algorithm, recipe, settings, domain];
}
