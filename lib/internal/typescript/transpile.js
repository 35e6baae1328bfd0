// Turns TypeScript into JavaScript. Types are blanked out where that is enough, which keeps every
// position; enums and the like need new code, and a source map leads back from it.

import * as cache from 'native:text_cache';
import defer * as amaro from 'vendor:amaro';
import { Buffer } from '../buffer/globals.js';
import { codedError } from '../errors.js';
import { getCompileCacheDir } from '../modules/code_cache.js';
import { onSourceError } from '../modules/source_errors.js';
import { atExit } from '../process/exit.js';
import { process } from '../process/object.js';
import defer * as sourceMaps from '../source_maps/registry.js';
import { validateBoolean, validateObject, validateOneOf, validateString } from '../validators.js';

/** @typedef {{ code: string, map?: string }} Output */

const ERROR_CODES = {
  InvalidSyntax: 'ERR_INVALID_TYPESCRIPT_SYNTAX',
  UnsupportedSyntax: 'ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX',
};

let isCacheOpen = false;

/** @type {(source: string, filename: string, mode: string) => Output} */
function translate(source, filename, mode) {
  try {
    return amaro.default.transformSync(source, { mode, filename, sourceMap: mode === 'transform' });
  } catch (/** @type {any} */ problem) {
    const code = Reflect.get(ERROR_CODES, problem?.code);
    if (code === undefined) throw problem;
    const error = codedError(SyntaxError, code, problem.message);
    const { startLine: line, startColumn, endLine } = problem;
    const sourceLine = source.split(/\r?\n/, line).at(-1) ?? '';
    const endColumn = endLine === line ? problem.endColumn : sourceLine.length;
    onSourceError(error, { file: filename, line, sourceLine, startColumn, endColumn });
    throw error;
  }
}

/** @type {(source: string, name: string) => Output} */
export function translateAny(source, name) {
  try {
    return translate(source, name, 'strip-only');
  } catch (/** @type {any} */ error) {
    if (error?.code !== ERROR_CODES.UnsupportedSyntax) throw error;
    return translate(source, name, 'transform');
  }
}

/**
 * A program whose files are all in the cache never loads the translator.
 * @type {(source: string, name: string) => Output}
 */
function translateCached(source, name) {
  const directory = getCompileCacheDir();
  if (directory === undefined) return translateAny(source, name);
  if (!isCacheOpen) {
    isCacheOpen = true;
    cache.open(directory);
    atExit(cache.trim);
  }
  const key = `${process.versions.devir} ${source}`;
  const entry = cache.read(key);
  if (entry !== undefined) {
    const split = entry.indexOf('\n');
    return { code: entry.slice(split + 1), map: entry.slice(0, split) };
  }
  const output = translateAny(source, name);
  cache.write(key, `${output.map ?? ''}\n${output.code}`);
  return output;
}

/**
 * @param {string} source
 * @param {string} name The path or URL that the result will run under.
 */
export function transpile(source, name) {
  const { code, map } = translateCached(source, name);
  if (map) sourceMaps.addTranslation(name, map, source);
  return code;
}

/** @type {(code: string, options?: any) => string} */
export function stripTypeScriptTypes(code, options = {}) {
  validateString(code, 'code');
  validateObject(options, 'options');
  const { mode = 'strip', sourceMap = false, sourceUrl = '' } = options;
  validateOneOf(mode, 'options.mode', ['strip', 'transform']);
  validateBoolean(sourceMap, 'options.sourceMap');
  validateString(sourceUrl, 'options.sourceUrl');
  if (mode === 'strip') validateOneOf(sourceMap, 'options.sourceMap', [false, undefined]);

  const output = translate(code, sourceUrl, mode === 'strip' ? 'strip-only' : mode);
  if (sourceMap && output.map) {
    const data = Buffer.from(output.map).toString('base64');
    return `${output.code}\n\n//# sourceMappingURL=data:application/json;base64,${data}`;
  }
  return sourceUrl === '' ? output.code : `${output.code}\n\n//# sourceURL=${sourceUrl}`;
}
