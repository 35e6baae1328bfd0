// Web IDL's conversions, for the types that Web Crypto takes.

import { isArrayBuffer, isSharedArrayBuffer } from 'native:types';
import { viewOf } from '../crypto/bytes.js';
import { cryptoKeySlots } from '../crypto/key_material.js';
import { codedError } from '../errors.js';
import { isUint8Array } from '../util/types.js';

/** @import { Bytes } from '../crypto/types.js' */
/** @import { Converter, Members, Slots } from './types.js' */

/** In the order in which a key lists them. */
export const USAGES = [
  'encrypt',
  'decrypt',
  'sign',
  'verify',
  'deriveKey',
  'deriveBits',
  'wrapKey',
  'unwrapKey',
  'encapsulateKey',
  'encapsulateBits',
  'decapsulateKey',
  'decapsulateBits',
];

/** @type {(name: string, problem: string, code?: string) => Error} */
function conversionError(name, problem, code = 'ERR_INVALID_ARG_TYPE') {
  return codedError(TypeError, code, `${name} ${problem}.`);
}

/** @type {Converter<string>} */
export function string(value, name) {
  if (typeof value === 'symbol')
    throw conversionError(name, 'is a Symbol and cannot be converted to a string');
  return `${value}`;
}

/** @type {(bits: number) => Converter<number>} */
const unsigned = (bits) => (value, name) => {
  if (typeof value === 'bigint' || typeof value === 'symbol') {
    throw conversionError(name, 'cannot be converted to a number');
  }
  const number = Math.trunc(Number(value)) + 0;
  if (!Number.isFinite(number)) throw conversionError(name, 'is not a finite number');
  if (number >= 0 && number < 2 ** bits) return number;
  throw conversionError(
    name,
    `is outside the expected range of 0 to ${2 ** bits - 1}`,
    'ERR_OUT_OF_RANGE',
  );
};

export const octet = unsigned(8);
export const unsignedShort = unsigned(16);
export const unsignedLong = unsigned(32);

/** A native job copies no more than this; it shares what is larger. */
const COPIED_BY_JOBS = 1024;

/**
 * Bytes that the caller's later changes will not reach, provided that they are used at once.
 * @type {Converter<Bytes>}
 */
export function bufferSource(value, name) {
  const isView = ArrayBuffer.isView(value);
  if (!isView && !isArrayBuffer(value)) {
    throw conversionError(name, 'is not instance of ArrayBuffer, Buffer, TypedArray, or DataView');
  }
  const { byteLength } = value;
  if (isView && isSharedArrayBuffer(value.buffer)) {
    throw conversionError(name, 'is a view on a SharedArrayBuffer, which is not allowed');
  }
  if (byteLength === 0) return new Uint8Array(0);
  return byteLength > COPIED_BY_JOBS ? new Uint8Array(viewOf(value)) : value;
}

/** @type {Converter<Uint8Array>} */
export function bigInteger(value, name) {
  if (!isUint8Array(value)) throw conversionError(name, 'is not an Uint8Array object');
  return new Uint8Array(value);
}

/** @type {Converter<Slots>} */
export function cryptoKey(value, name) {
  const slots = cryptoKeySlots.get(value);
  if (slots === undefined) throw conversionError(name, 'is not of type CryptoKey');
  return /** @type {Slots} */ (slots);
}

/** @type {(type: string, values: string[]) => Converter<string>} */
const enumeration = (type, values) => (value, name) => {
  const text = string(value, name);
  if (values.includes(text)) return text;
  throw conversionError(
    name,
    `'${text}' is not a valid enum value of type ${type}`,
    'ERR_INVALID_ARG_VALUE',
  );
};

/** @type {<T>(convert: Converter<T>) => Converter<T[]>} */
const sequence = (convert) => (value, name) => {
  if (Object(value) !== value || typeof value[Symbol.iterator] !== 'function') {
    throw conversionError(name, 'cannot be converted to sequence');
  }
  return Array.from(value, (item, index) => convert(item, `${name}[${index}]`));
};

export const keyFormat = enumeration('KeyFormat', [
  'raw',
  'raw-public',
  'raw-private',
  'raw-secret',
  'raw-seed',
  'pkcs8',
  'spki',
  'jwk',
]);
export const keyUsages = sequence(enumeration('KeyUsage', USAGES));

/** @type {Converter<object | string>} */
export function algorithmIdentifier(value, name) {
  return Object(value) === value ? value : string(value, name);
}

/** @type {(convert: Converter) => Converter} */
export const optional = (convert) => (value, name) =>
  value === undefined ? undefined : convert(value, name);

/** @type {(convert: Converter) => Converter} */
export const required = (convert) => (value, name) => {
  if (value === undefined) throw conversionError(name, 'is required', 'ERR_MISSING_OPTION');
  return convert(value, name);
};

/**
 * Adds a rule to a converter.
 * @template T
 * @param {Converter<T>} convert
 * @param {(value: T, name: string) => Error | false} findFault
 * @returns {Converter<T>}
 */
export const checked = (convert, findFault) => (value, name) => {
  const converted = convert(value, name);
  const fault = findFault(converted, name);
  if (fault) throw fault;
  return converted;
};

/**
 * @template {Record<string, any>} T
 * @param {T} target Gets the members that are present.
 * @param {any} source
 * @param {Members} members
 * @param {string} name
 */
export function readMembers(target, source, members, name) {
  for (const member of Object.keys(members)) {
    const value = members[member](source?.[member], `${name}.${member}`);
    /** @type {Record<string, any>} */ (target)[member] = value;
  }
  return target;
}

const JWK_STRINGS = 'kty use alg crv x y d n e p q dp dq qi k pub priv'.split(' ');
const JWK_MEMBERS = {
  ...Object.fromEntries(JWK_STRINGS.map((member) => [member, optional(string)])),
  key_ops: optional(sequence(string)),
  ext: optional(Boolean),
};

/** @type {Converter<Record<string, any>>} */
export function jsonWebKey(value, name) {
  if (value !== undefined && value !== null && Object(value) !== value) {
    throw conversionError(name, 'cannot be converted to a dictionary');
  }
  return readMembers(Object.create(null), value, JWK_MEMBERS, name);
}
