import {
  validateArray,
  validateBoolean,
  validateNumber,
  validateObject,
  validateUint32,
} from '../validators.js';
import { http2Error } from './errors.js';
import { MAX_CUSTOM_SETTINGS, settingsToMap } from './settings.js';

/**
 * A checked copy of the options of a client or a server.
 * @param {unknown} [given]
 * @returns {Record<string, any>}
 */
export function sessionOptions(given = {}) {
  validateObject(given, 'options');
  const { settings = {}, remoteCustomSettings = [], strictSingleValueFields = true } = given;
  validateObject(settings, 'options.settings');
  settingsToMap(settings);
  validateArray(remoteCustomSettings, 'options.remoteCustomSettings');
  if (remoteCustomSettings.length > MAX_CUSTOM_SETTINGS)
    throw http2Error('TOO_MANY_CUSTOM_SETTINGS');
  validateBoolean(strictSingleValueFields, 'options.strictSingleValueFields');
  for (const name of [
    'maxSessionInvalidFrames',
    'maxSessionRejectedStreams',
    'unknownProtocolTimeout',
  ]) {
    if (given[name] !== undefined) validateUint32(given[name], `options.${name}`);
  }
  if (given.maxOriginSetSize !== undefined)
    validateNumber(given.maxOriginSetSize, 'options.maxOriginSetSize', 0);
  return { ...given, settings: { ...settings } };
}
