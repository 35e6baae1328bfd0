// Keys as bare bytes: the formats raw-public, raw-private and raw-seed.

import * as groups from 'native:groups';
import * as native from 'native:key';
import { codedError } from '../errors.js';
import { constants } from './constants.js';
import { incompatibleKeyOptions, operationFailed } from './errors.js';
import { curveNamed, isPostQuantum, isSeeded, numberOf, OCTET_CURVES } from './key_kinds.js';
import { asymmetricMaterial } from './key_material.js';

/** @import { AsymmetricMaterial, Bytes } from './types.js' */

/** @type {Record<string, string>} */
const PART_NAMES = { 'raw-public': 'pub', 'raw-private': 'priv', 'raw-seed': 'seed' };

/** @type {(kind: string) => string} */
export const privateFormatOf = (kind) => (isSeeded(kind) ? 'raw-seed' : 'raw-private');

/**
 * @param {string} kind
 * @param {string} format
 */
export function validateRawFormat(kind, format) {
  const hasRawForm = kind === 'ec' || OCTET_CURVES.has(kind) || isPostQuantum(kind);
  if (!hasRawForm || (format !== 'raw-public' && format !== privateFormatOf(kind))) {
    throw incompatibleKeyOptions(format, 'is not compatible with the key type');
  }
}

/** @param {object} handle That of an EC key. */
export function curveOf(handle) {
  return curveNamed(native.textPart(handle, 'group') ?? '');
}

/**
 * @param {string} curveName
 * @param {Bytes} scalar
 */
export function privateEcKey(curveName, scalar) {
  return native.assemble('EC', true, [
    { name: 'group', text: curveName },
    { name: 'pub', bytes: groups.publicPoint(curveName, scalar) },
    { name: 'priv', bignum: scalar },
  ]);
}

/**
 * @param {string} kind
 * @param {string} format
 * @param {Bytes} bytes
 * @param {string} [namedCurve] For an EC key.
 */
export function importRaw(kind, format, bytes, namedCurve = '') {
  validateRawFormat(kind, format);
  const isPrivate = format !== 'raw-public';
  const curve = kind === 'ec' ? curveNamed(namedCurve) : undefined;
  const isCutShort =
    curve && (isPrivate ? bytes.byteLength !== curve.keySize : bytes.byteLength < 2);
  let cause;
  try {
    let handle;
    if (!curve) handle = native.assemble(kind, isPrivate, [{ name: PART_NAMES[format], bytes }]);
    else if (isPrivate) handle = privateEcKey(curve.name, bytes);
    else handle = native.withPublicPart(curve.domain, bytes);
    if (!isCutShort && bytes.byteLength > 0) {
      return asymmetricMaterial(isPrivate ? 'private' : 'public', handle);
    }
  } catch (error) {
    cause = error;
  }
  throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Invalid key data', cause ? { cause } : {});
}

/**
 * @param {AsymmetricMaterial} material
 * @param {string} format
 * @param {boolean} [isCompressed] For an EC public key.
 */
export function exportRaw({ kind, handle }, format, isCompressed = false) {
  validateRawFormat(kind, format);
  if (kind === 'ec' && format === 'raw-private') {
    return numberOf(handle, 'priv', curveOf(handle).keySize);
  }
  const bytes = native.bytesPart(handle, PART_NAMES[format]);
  if (bytes === undefined) {
    throw operationFailed(`key does not have an available ${format.slice('raw-'.length)}`);
  }
  if (kind !== 'ec') return bytes;
  const { POINT_CONVERSION_COMPRESSED: short, POINT_CONVERSION_UNCOMPRESSED: full } = constants;
  const form = isCompressed ? short : full;
  if (new Uint8Array(bytes)[0] === form) return bytes;
  return groups.convertPoint(curveOf(handle).name, bytes, form);
}
