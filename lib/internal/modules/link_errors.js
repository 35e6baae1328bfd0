// Adds advice to the errors that come of mixing CommonJS and ES modules.

import * as resolver from 'native:resolver';
import defer * as report from '../process/error_report.js';

/** @typedef {import('./loader.js').Entry} Entry */

const MISSING_EXPORT = /^The requested module '(.*)' does not provide an export named '(.*)'$/;
const COMMON_JS_NAME = /^(require|module|exports|__filename|__dirname) is not defined$/;

/**
 * @param {Error} error
 * @param {string} message
 */
function reword(error, message) {
  // V8 forgets where an error was made once its stack is replaced.
  const position = report.positionOf(error);
  if (position) report.rememberPosition(error, position);
  error.stack = error.stack?.replace(error.message, () => message);
  error.message = message;
  return error;
}

/**
 * @param {any} error
 * @param {Iterable<Entry>} graph
 */
export function explainLinkError(error, graph) {
  const [, specifier, name] = MISSING_EXPORT.exec(error?.message) ?? [];
  const isCommonJs = [...graph].some(({ record, dependencies }) => {
    const index = record.requests().findIndex((request) => request[0] === specifier);
    return dependencies?.[index]?.format === 'commonjs';
  });
  if (!isCommonJs) return error;
  return reword(
    error,
    `Named export '${name}' not found. The requested module '${specifier}' is a CommonJS module, ` +
      'which may not support all module.exports as named exports.\n' +
      'CommonJS modules can always be imported via the default export, for example using:\n\n' +
      `import pkg from '${specifier}';\nconst { ${name} } = pkg;\n`,
  );
}

/** @type {(error: Error, entry: Entry) => string} */
function whyAModule(error, { url: rootUrl, record }) {
  const url = `${report.positionOf(error)?.file ?? rootUrl}`;
  const isScriptFile = url.startsWith('file:') && /^[^?#]*\.js([?#]|$)/.test(url);
  if (isScriptFile && resolver.packageType(resolver.urlToPath(url)) === 'module') {
    return `\nThis file is an ES module, because its package.json has "type": "module". To run it as CommonJS, use the '.cjs' file extension.`;
  }
  if (url !== rootUrl || url.endsWith('.mjs') || !record.hasTopLevelAwait()) return '';
  return '\nThis file is an ES module. It could not be CommonJS, because it has a top-level await.';
}

/**
 * @param {unknown} error
 * @param {Entry} entry
 */
export function explainRunError(error, entry) {
  if (!(error instanceof ReferenceError) || !COMMON_JS_NAME.test(error.message)) return error;
  const advice = error.message.startsWith('require') ? ', you can use import instead' : '';
  return reword(error, `${error.message} in ES module scope${advice}${whyAModule(error, entry)}`);
}
