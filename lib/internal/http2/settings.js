// SETTINGS as objects, as lists of numbers and as bytes.

import { Buffer } from '../buffer/globals.js';
import { codedError, invalidArgType } from '../errors.js';
import { validateObject } from '../validators.js';
import { http2Error } from './errors.js';

/** @typedef {Record<string, any>} Settings */

const MAX_UINT32 = 2 ** 32 - 1;
export const MAX_CUSTOM_SETTINGS = 10;

/** A setting without a range is a flag. */
const KNOWN = [
  { id: 1, name: 'headerTableSize', initial: 4096, range: [0, MAX_UINT32] },
  { id: 2, name: 'enablePush', initial: 1 },
  { id: 3, name: 'maxConcurrentStreams', initial: MAX_UINT32, range: [0, MAX_UINT32] },
  { id: 4, name: 'initialWindowSize', initial: 65535, range: [0, 2 ** 31 - 1] },
  { id: 5, name: 'maxFrameSize', initial: 16384, range: [16384, 2 ** 24 - 1] },
  { id: 6, name: 'maxHeaderSize', initial: 65535, range: [0, MAX_UINT32] },
  { id: 6, name: 'maxHeaderListSize', initial: 65535, range: [0, MAX_UINT32] },
  { id: 8, name: 'enableConnectProtocol', initial: 0 },
];

/** @type {(Type: ErrorConstructor, name: string, value: unknown) => Error} */
function invalidSetting(Type, name, value) {
  const message = `Invalid value for setting "${name}": ${String(value)}`;
  return codedError(Type, 'ERR_HTTP2_INVALID_SETTING_VALUE', message, { actual: value });
}

/** @type {(name: string, value: any, range: number[]) => number} */
function inRange(name, value, [min, max]) {
  if (typeof value === 'number' && value >= min && value <= max) return Math.trunc(value);
  throw invalidSetting(RangeError, name, value);
}

/**
 * Checks the settings, and returns the values by their ids.
 * @param {Settings} settings
 */
export function settingsToMap(settings) {
  /** @type {Map<number, number>} */
  const values = new Map();
  for (const { id, name, range } of KNOWN) {
    const value = settings[name];
    if (value === undefined) continue;
    if (!range && typeof value !== 'boolean') throw invalidSetting(TypeError, name, value);
    values.set(id, range ? inRange(name, value, range) : Number(value));
  }
  const { customSettings = {} } = settings;
  validateObject(customSettings, 'customSettings');
  const custom = Object.entries(customSettings);
  if (custom.length > MAX_CUSTOM_SETTINGS) throw http2Error('TOO_MANY_CUSTOM_SETTINGS');
  for (const [id, value] of custom) {
    values.set(
      inRange('customSettings:id', Number(id), [1, 0xffff]),
      inRange('customSettings:value', value, [0, MAX_UINT32]),
    );
  }
  return values;
}

/**
 * @param {Iterable<[id: number, value: number]>} values
 * @param {Settings} [settings] What to add them to.
 */
export function settingsFromMap(values, settings = {}) {
  for (const [id, value] of values) {
    const rows = KNOWN.filter((row) => row.id === id);
    for (const { name, range } of rows) settings[name] = range ? value : value !== 0;
    if (rows.length === 0) settings.customSettings = { ...settings.customSettings, [id]: value };
  }
  return settings;
}

/** @type {(id: number) => boolean} */
export const isKnownSetting = (id) => KNOWN.some((row) => row.id === id);

/** What holds until an end says otherwise. The protocol itself sets no limit to headers. */
export function initialSettings() {
  return { ...getDefaultSettings(), maxHeaderSize: MAX_UINT32, maxHeaderListSize: MAX_UINT32 };
}

export function getDefaultSettings() {
  return settingsFromMap(
    KNOWN.map(({ id, initial }) => [id, initial]),
    { __proto__: null },
  );
}

/** @param {unknown} [settings] */
export function getPackedSettings(settings = {}) {
  validateObject(settings, 'settings');
  const values = [...settingsToMap(settings)];
  const packed = Buffer.alloc(values.length * 6);
  for (const [index, [id, value]] of values.entries()) {
    packed.writeUInt32BE(value, packed.writeUInt16BE(id, index * 6));
  }
  return packed;
}

/** @type {(buf: any, options?: { validate?: boolean }) => Settings} */
export function getUnpackedSettings(buf, options) {
  if (!ArrayBuffer.isView(buf) || buf instanceof DataView) {
    throw invalidArgType('buf', ['Buffer', 'TypedArray'], buf);
  }
  const packed = Buffer.from(buf);
  if (packed.length % 6 !== 0) throw http2Error('INVALID_PACKED_SETTINGS_LENGTH');
  const settings = {};
  for (let offset = 0; offset < packed.length; offset += 6) {
    settingsFromMap([[packed.readUInt16BE(offset), packed.readUInt32BE(offset + 2)]], settings);
  }
  if (options?.validate) settingsToMap(settings);
  return settings;
}
