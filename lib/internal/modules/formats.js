// Tells what language a file is in.

import * as compiler from 'native:compiler';
import * as resolver from 'native:resolver';
import { isFlagOn } from '../flags.js';
import defer * as typescript from '../typescript/transpile.js';
import { settings } from './settings.js';

/** As it was before any of the program ran. */
export const { startsWith } = String.prototype;

/** @type {Map<string, string>} */
const FORMATS_BY_EXTENSION = new Map([
  ['.cjs', 'commonjs'],
  ['.mjs', 'module'],
  ['.cts', 'commonjs-typescript'],
  ['.mts', 'module-typescript'],
  ['.json', 'json'],
  ['.wasm', 'wasm'],
]);

const MODULE_ONLY_SYNTAX =
  /^(Cannot use (import statement|'import\.meta') |Unexpected token 'export')/;

/** @param {string} file */
export function extensionOf(file) {
  const dot = file.lastIndexOf('.');
  return dot > file.lastIndexOf('/') + 1 ? file.slice(dot) : '';
}

/**
 * The format that a file's name and package give it. For "javascript" and "typescript" only the
 * source can tell the rest. Undefined for an unknown extension.
 * @param {string} file
 */
export function formatOfFile(file) {
  const extension = extensionOf(file);
  if (extension === '.js' || extension === '') return resolver.packageType(file) ?? 'javascript';
  if (extension !== '.ts') return FORMATS_BY_EXTENSION.get(extension);
  const type = resolver.packageType(file);
  return type ? `${type}-typescript` : 'typescript';
}

/**
 * Takes the types out of a source whose format has them.
 * @param {string} source
 * @param {string} name
 * @param {string | undefined} format
 * @returns {{ source: string, format: string | undefined }}
 */
export function toJavaScript(source, name, format) {
  if (!format?.endsWith('typescript')) return { source, format };
  // A file that fails to translate is still one of the program's.
  settings.onSource?.('', name);
  return {
    source: isFlagOn('--strip-types', true) ? typescript.transpile(source, name) : source,
    format: format === 'typescript' ? 'javascript' : format.replace('-typescript', ''),
  };
}

/**
 * Whether a source that failed to compile as CommonJS with `error` is an ES module.
 * @param {string} source
 * @param {any} error
 */
export function isModuleAfterAll(source, error) {
  if (error?.name !== 'SyntaxError') return false;
  if (MODULE_ONLY_SYNTAX.test(error.message)) return true;
  try {
    // Top-level await, or a declaration of a name such as `require`.
    compiler.createModule(source, 'detection');
    return true;
  } catch {
    return false;
  }
}

/**
 * Compiles a source as CommonJS, or gives undefined if it is an ES module.
 * @param {string} source
 * @param {string} filename
 */
export function compileUnlessModule(source, filename) {
  try {
    return compiler.compileCommonJs(source, filename);
  } catch (error) {
    if (isModuleAfterAll(source, error)) return undefined;
    throw error;
  }
}

/**
 * @param {string} source
 * @param {string} name
 */
export function parseJson(source, name) {
  settings.onSource?.('', name);
  try {
    return JSON.parse(withoutByteOrderMark(source));
  } catch (/** @type {any} */ error) {
    error.message = `${name}: ${error.message}`;
    throw error;
  }
}

/** @param {string} text */
export function withoutByteOrderMark(text) {
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}
