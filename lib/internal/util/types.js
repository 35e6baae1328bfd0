// Tests of what a value is, which hold across realms and ignore its prototype.

import * as native from 'native:types';
import { isLoaded, load } from '../library.js';

export const isAnyArrayBuffer = native.isAnyArrayBuffer;
export const isArgumentsObject = native.isArgumentsObject;
export const isArrayBuffer = native.isArrayBuffer;
export const isAsyncFunction = native.isAsyncFunction;
export const isBigIntObject = native.isBigIntObject;
export const isBooleanObject = native.isBooleanObject;
export const isBoxedPrimitive = native.isBoxedPrimitive;
export const isDataView = native.isDataView;
export const isDate = native.isDate;
export const isExternal = native.isExternal;
export const isGeneratorFunction = native.isGeneratorFunction;
export const isGeneratorObject = native.isGeneratorObject;
export const isMap = native.isMap;
export const isMapIterator = native.isMapIterator;
export const isModuleNamespaceObject = native.isModuleNamespaceObject;
export const isNativeError = native.isNativeError;
export const isNumberObject = native.isNumberObject;
export const isPromise = native.isPromise;
export const isProxy = native.isProxy;
export const isRegExp = native.isRegExp;
export const isSet = native.isSet;
export const isSetIterator = native.isSetIterator;
export const isSharedArrayBuffer = native.isSharedArrayBuffer;
export const isStringObject = native.isStringObject;
export const isSymbolObject = native.isSymbolObject;
export const isWeakMap = native.isWeakMap;
export const isWeakSet = native.isWeakSet;
export const isArrayBufferView = ArrayBuffer.isView;

const tagGetter = /** @type {(this: unknown) => string | undefined} */ (
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag)
    ?.get
);

/**
 * Such as "Uint8Array", or undefined for anything but a typed array.
 * @param {unknown} value
 */
export const typedArrayName = (value) => tagGetter.call(value);

/** @param {unknown} value */
export const isTypedArray = (value) => typedArrayName(value) !== undefined;
/** @param {unknown} value @returns {value is Uint8Array} */
export const isUint8Array = (value) => typedArrayName(value) === 'Uint8Array';
/** @param {unknown} value @returns {value is Uint8ClampedArray} */
export const isUint8ClampedArray = (value) => typedArrayName(value) === 'Uint8ClampedArray';
/** @param {unknown} value @returns {value is Uint16Array} */
export const isUint16Array = (value) => typedArrayName(value) === 'Uint16Array';
/** @param {unknown} value @returns {value is Uint32Array} */
export const isUint32Array = (value) => typedArrayName(value) === 'Uint32Array';
/** @param {unknown} value @returns {value is Int8Array} */
export const isInt8Array = (value) => typedArrayName(value) === 'Int8Array';
/** @param {unknown} value @returns {value is Int16Array} */
export const isInt16Array = (value) => typedArrayName(value) === 'Int16Array';
/** @param {unknown} value @returns {value is Int32Array} */
export const isInt32Array = (value) => typedArrayName(value) === 'Int32Array';
/** @param {unknown} value @returns {value is Float16Array} */
export const isFloat16Array = (value) => typedArrayName(value) === 'Float16Array';
/** @param {unknown} value @returns {value is Float32Array} */
export const isFloat32Array = (value) => typedArrayName(value) === 'Float32Array';
/** @param {unknown} value @returns {value is Float64Array} */
export const isFloat64Array = (value) => typedArrayName(value) === 'Float64Array';
/** @param {unknown} value @returns {value is BigInt64Array} */
export const isBigInt64Array = (value) => typedArrayName(value) === 'BigInt64Array';
/** @param {unknown} value @returns {value is BigUint64Array} */
export const isBigUint64Array = (value) => typedArrayName(value) === 'BigUint64Array';

const KEYS = 'internal/crypto/key_material';

/** @param {unknown} value */
export const isKeyObject = (value) => isLoaded(KEYS) && load(KEYS).keyObjectMaterials.has(value);
/** @param {unknown} value */
export const isCryptoKey = (value) => isLoaded(KEYS) && load(KEYS).cryptoKeySlots.has(value);

const EVENT_TARGET = 'internal/events/event_target';

/** @param {unknown} value */
export const isEventTarget = (value) =>
  isLoaded(EVENT_TARGET) && load(EVENT_TARGET).isEventTarget(value);
