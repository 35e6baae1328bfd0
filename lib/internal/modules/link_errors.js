// Adds advice to the errors that come of mixing CommonJS and ES modules.

/** @typedef {import('./loader.js').Entry} Entry */

const MISSING_EXPORT = /^The requested module '(.*)' does not provide an export named '(.*)'$/;
const COMMON_JS_NAME = /^(require|module|exports|__filename|__dirname) is not defined$/;

/**
 * @param {Error} error
 * @param {string} message
 */
function reword(error, message) {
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

/**
 * @param {unknown} error
 * @param {Entry} entry
 */
export function explainRunError(error, entry) {
  if (!(error instanceof ReferenceError) || !COMMON_JS_NAME.test(error.message)) return error;
  const advice = error.message.startsWith('require') ? ', you can use import instead' : '';
  const cause = entry.record.hasTopLevelAwait()
    ? '\nThis file is an ES module. It could not be CommonJS, because it has a top-level await.'
    : '';
  return reword(error, `${error.message} in ES module scope${advice}${cause}`);
}
