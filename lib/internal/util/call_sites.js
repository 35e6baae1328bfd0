import defer * as modules from '../../module.js';
import { isFlagOn } from '../flags.js';
import { validateBoolean, validateInteger, validateObject } from '../validators.js';

const MOST_FRAMES = 200;

/**
 * V8's call sites for the callers of `callee`, whatever the program has done to `Error`.
 * @type {(callee: Function, count: number) => any[]}
 */
export function callSitesAbove(callee, count) {
  const overrides = {
    stackTraceLimit: count,
    prepareStackTrace: (/** @type {unknown} */ _error, /** @type {unknown[]} */ sites) => sites,
  };
  const saved = Object.keys(overrides).map((key) => [
    key,
    Object.getOwnPropertyDescriptor(Error, key),
  ]);
  for (const [key, value] of Object.entries(overrides))
    Reflect.defineProperty(Error, key, { value, configurable: true });
  try {
    const holder = { stack: [] };
    Error.captureStackTrace(holder, callee);
    return Array.isArray(holder.stack) ? holder.stack : [];
  } finally {
    for (const [key, descriptor] of /** @type {[string, PropertyDescriptor][]} */ (saved)) {
      if (descriptor) Reflect.defineProperty(Error, key, descriptor);
      else Reflect.deleteProperty(Error, key);
    }
  }
}

/** @type {(site: any, followsMaps: boolean) => object} */
function describe(site, followsMaps) {
  let scriptName = site.getScriptNameOrSourceURL() ?? '';
  let lineNumber = site.getLineNumber() ?? 0;
  let column = site.getColumnNumber() ?? 0;
  const map = followsMaps
    ? /** @type {any} */ (modules.default).findSourceMap(scriptName)
    : undefined;
  const entry = map?.findEntry(lineNumber - 1, column - 1);
  if (entry?.originalSource !== undefined) {
    [scriptName, lineNumber, column] = [
      entry.originalSource,
      entry.originalLine + 1,
      entry.originalColumn + 1,
    ];
  }
  const functionName = site.getFunctionName() ?? '';
  const scriptId = site.getScriptHash();
  return {
    __proto__: null,
    functionName,
    scriptId,
    scriptName,
    lineNumber,
    columnNumber: column,
    column,
  };
}

/** @type {(frameCount?: any, options?: { sourceMap?: boolean }) => object[]} */
export function getCallSites(frameCount = 10, options = undefined) {
  const [count, settings = {}] =
    options === undefined && typeof frameCount === 'object'
      ? [10, frameCount]
      : [frameCount, options];
  validateObject(settings, 'options');
  const { sourceMap = isFlagOn('--enable-source-maps') } = settings;
  validateBoolean(sourceMap, 'options.sourceMap');
  validateInteger(count, 'frameCount', 1, MOST_FRAMES);
  return callSitesAbove(getCallSites, count).map((site) => describe(site, sourceMap));
}

/** Whether the nearest caller outside the runtime is in a node_modules folder. */
export function isCalledFromPackage() {
  const files = callSitesAbove(isCalledFromPackage, MOST_FRAMES).map((site) => site.getFileName());
  return (
    files.find((file) => file && !file.startsWith('node:'))?.includes('/node_modules/') ?? false
  );
}
