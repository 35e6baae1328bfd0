// How `import` resolves and loads when no hook says otherwise.

import * as native from 'native:resolver';
import defer * as fs from '../../fs.js';
import { codedError } from '../errors.js';
import { isFlagOn } from '../flags.js';
import { builtinUrl, isBuiltin } from './builtins.js';
import defer * as dataUrl from './data_url.js';
import { extensionOf, formatOfFile } from './formats.js';
import { referrerUrl } from './referrers.js';
import { conditionsFor, keepsLinks } from './settings.js';

/** @typedef {import('./loader.js').Attributes} Attributes */

/**
 * @param {string} specifier
 * @param {{ parentURL?: string, conditions?: readonly string[] }} context
 * @returns {import('./loader.js').Resolved}
 */
export function defaultResolve(specifier, { parentURL, conditions = conditionsFor('import') }) {
  if (isBuiltin(specifier)) return { url: builtinUrl(specifier), format: 'builtin' };
  const parent = parentURL ?? referrerUrl(undefined);
  return { url: native.resolveImport(specifier, `${parent}`, conditions, keepsLinks(!parentURL)) };
}

/** @param {Attributes} attributes */
const importsText = ({ type }) => type === 'text' && isFlagOn('--experimental-import-text');

/**
 * @param {string} url
 * @param {string} format
 * @param {Attributes} attributes
 */
function checkAttributes(url, format, attributes) {
  /** @type {(code: string, message: string) => Error} */
  const refusal = (code, message) => codedError(TypeError, `ERR_IMPORT_ATTRIBUTE_${code}`, message);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === 'type' && (value === 'json' || (value === 'text' && format === 'text'))) continue;
    throw refusal(
      'UNSUPPORTED',
      `Import attribute "${name}" with value "${value}" is not supported`,
    );
  }
  const needsType = format === 'json' || (format === 'text' && url.startsWith('data:'));
  if (needsType && attributes.type === undefined) {
    throw refusal('MISSING', `Module "${url}" needs an import attribute of "type: ${format}"`);
  }
  if (attributes.type !== undefined && attributes.type !== format) {
    throw refusal('TYPE_INCOMPATIBLE', `Module "${url}" is not of type "${attributes.type}"`);
  }
}

/**
 * @param {string} url
 * @param {string | null | undefined} givenFormat
 */
function loadFile(url, givenFormat) {
  const file = native.urlToPath(url);
  const format = givenFormat ?? formatOfFile(file);
  if (format === undefined) {
    const message = `Unknown file extension "${extensionOf(file)}" for ${file}`;
    throw codedError(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', message);
  }
  return {
    format,
    source: format === 'wasm' ? fs.default.readFileSync(file) : native.readSource(file),
  };
}

/**
 * @param {string} url
 * @param {{ format?: string | null, importAttributes?: Attributes }} context
 * @returns {import('./loader.js').Loaded}
 */
export function defaultLoad(url, { format: given, importAttributes = {} }) {
  const format = importsText(importAttributes) ? 'text' : given;
  const scheme = url.slice(0, url.indexOf(':') + 1);
  let loaded;
  if (scheme === 'file:') {
    loaded = loadFile(url, format);
  } else if (scheme === 'node:' || isBuiltin(url)) {
    loaded = { format: 'builtin', source: null };
  } else if (scheme === 'data:') {
    loaded = dataUrl.loadDataUrl(url, format);
  } else {
    throw codedError(
      Error,
      'ERR_UNSUPPORTED_ESM_URL_SCHEME',
      'Only URLs with a scheme in: file, data, and node are supported by the default ESM loader. ' +
        `Received protocol '${scheme}'`,
    );
  }
  checkAttributes(url, loaded.format, importAttributes);
  return loaded;
}
