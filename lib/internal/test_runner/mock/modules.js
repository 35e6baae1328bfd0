// `mock.module`: gives `import` and `require` other exports for a module, through loader hooks.

import modules from '../../../module.js';
import urls from '../../../url.js';
import { invalidArgValue, invalidState } from '../../errors.js';
import { resolveImport } from '../../modules/loader.js';
import { process } from '../../process/object.js';
import { callSitesAbove } from '../../util/call_sites.js';
import { validateBoolean, validateObject, validateString } from '../../validators.js';

/** @typedef {{ exports: Record<string, any>, isCached: boolean, version: number }} Mock */

const SCHEME = 'mock:';
const REGISTRY_KEY = 'devir.test.mockedModules';

/** @type {Map<string, Mock>} By the URL of the real module. */
const mocks = new Map();
let lastVersion = 0;
/** @type {{ deregister(): void } | undefined} */
let hooks;

/** @type {(mock: Mock) => unknown} What `require` gives: the default export, with the others on it. */
function commonJsExports({ exports }) {
  const { default: main, ...named } = Object.getOwnPropertyDescriptors(exports);
  const base = main === undefined ? {} : exports.default;
  if (Object.keys(named).length === 0) return base;
  if (Object(base) !== base) {
    throw new Error(
      'Cannot create mock because named exports cannot be applied to the provided default export.',
    );
  }
  return Object.defineProperties(base, named);
}

/** @type {(url: string, asCommonJs: boolean) => string} */
const accessTo = (url, asCommonJs) =>
  `globalThis[Symbol.for('${REGISTRY_KEY}')](${JSON.stringify(url)}, ${asCommonJs})`;

/**
 * The default export of a CommonJS or built-in module is what `require` gives.
 * @type {(url: string, mock: Mock, isCommonJs: boolean) => string}
 */
function moduleSourceOf(url, mock, isCommonJs) {
  const names = Object.keys(mock.exports).filter((name) => !isCommonJs || name !== 'default');
  const lines = names.map((name, index) => {
    const quoted = JSON.stringify(name);
    return `const export${index} = mock[${quoted}]; export { export${index} as ${quoted} };`;
  });
  if (isCommonJs) lines.push(`export default ${accessTo(url, true)};`);
  return [`const mock = ${accessTo(url, false)};`, ...lines].join('\n');
}

function installHooks() {
  /** @type {(url: string, asCommonJs: boolean) => unknown} */
  const exportsOf = (url, asCommonJs) => {
    const mock = /** @type {Mock} */ (mocks.get(url));
    return asCommonJs ? commonJsExports(mock) : mock.exports;
  };
  Object.defineProperty(globalThis, Symbol.for(REGISTRY_KEY), {
    value: exportsOf,
    configurable: true,
  });
  return /** @type {any} */ (modules).registerHooks({
    /** @type {(specifier: string, context: any, next: Function) => object} */
    resolve(specifier, context, next) {
      const resolved = next(specifier, context);
      const mock = mocks.get(resolved.url);
      if (mock === undefined) return resolved;
      const version = mock.isCached ? mock.version : ++lastVersion;
      const way = [...context.conditions].includes('require') ? 'require' : 'import';
      return { url: `${SCHEME}${way}/${version}/${encodeURIComponent(resolved.url)}` };
    },
    /** @type {(url: string, context: any, next: Function) => object} */
    load(url, context, next) {
      if (!url.startsWith(SCHEME)) return next(url, context);
      const [way, , encoded] = url.slice(SCHEME.length).split('/');
      const real = decodeURIComponent(encoded);
      if (way === 'require') {
        const source = `module.exports = ${accessTo(real, true)};`;
        return { format: 'commonjs', source, shortCircuit: true };
      }
      const { format } = next(real, { ...context, format: undefined });
      const isCommonJs = format === 'builtin' || format.startsWith('commonjs');
      const source = moduleSourceOf(real, /** @type {Mock} */ (mocks.get(real)), isCommonJs);
      return { format: 'module', source, shortCircuit: true };
    },
  });
}

/** @param {Record<string, any>} options */
function exportsFrom(options) {
  const { exports, namedExports = {} } = options;
  if (exports !== undefined) {
    validateObject(exports, 'options.exports');
    const rival = ['namedExports', 'defaultExport'].find((name) => name in options);
    if (rival)
      throw invalidArgValue('options.exports', exports, `cannot be used with 'options.${rival}'`);
    return exports;
  }
  validateObject(namedExports, 'options.namedExports');
  const main = Object.getOwnPropertyDescriptor(options, 'defaultExport');
  const named = Object.getOwnPropertyDescriptors(namedExports);
  return Object.defineProperties({}, main ? { default: main, ...named } : named);
}

/**
 * A package may give `require` another file than `import`.
 * @type {(specifier: string, parent: string) => string | undefined}
 */
function requiredUrl(specifier, parent) {
  try {
    const file = /** @type {any} */ (modules).createRequire(parent).resolve(specifier);
    return file.startsWith('/') ? urls.pathToFileURL(file).href : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(specifier: unknown, options: unknown, callee: Function) => { restore(): void }} */
export function mockModule(specifier, options, callee) {
  const name = specifier instanceof urls.URL ? `${specifier}` : specifier;
  validateString(name, 'specifier');
  validateObject(options, 'options');
  const { cache = false } = options;
  validateBoolean(cache, 'options.cache');
  const mock = { exports: exportsFrom(options), isCached: cache, version: ++lastVersion };

  const caller = callSitesAbove(callee, 1)[0]?.getFileName() ?? `${process.cwd()}/`;
  const parent = caller.startsWith('file:') ? caller : urls.pathToFileURL(caller).href;
  const { url } = resolveImport(name, parent, {});
  if (url.startsWith(SCHEME))
    throw invalidState(`Cannot mock '${name}'. The module is already mocked.`);
  hooks ??= installHooks();
  const targets = [url, requiredUrl(name, parent) ?? url];
  for (const target of targets) mocks.set(target, mock);
  return {
    restore() {
      for (const target of targets) if (mocks.get(target) === mock) mocks.delete(target);
      if (mocks.size > 0) return;
      hooks?.deregister();
      hooks = undefined;
    },
  };
}
