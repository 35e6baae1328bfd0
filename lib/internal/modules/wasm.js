// A WebAssembly module as an ES module: a generated source imports what it needs, instantiates it
// and exports what it gives.

import * as compiler from 'native:compiler';

/** @typedef {{ module: string, name: string, kind: string }} Item */

const RESERVED_NAME = /^wasm(-js)?:/;
const OPTIONS = { builtins: ['js-string'], importedStringConstants: 'wasm:js/string-constants' };

/** @type {WeakMap<object, Record<string, unknown>>} Each namespace with its instance's exports. */
const rawExports = new WeakMap();

/**
 * @param {Item[]} imports
 * @param {Item[]} exports
 */
function refuseReservedNames(imports, exports) {
  /** @type {(what: string, name: string) => Error} */
  const refusal = (what, name) => new WebAssembly.LinkError(`Invalid Wasm ${what} "${name}"`);
  for (const { module, name } of imports) {
    if (module.startsWith('wasm-js:')) throw refusal('import', module);
    if (RESERVED_NAME.test(name)) throw refusal('import name', name);
  }
  for (const { name } of exports) if (RESERVED_NAME.test(name)) throw refusal('export name', name);
}

/**
 * @param {string[]} specifiers
 * @param {Item[]} imports
 * @param {Item[]} exports
 */
function glueSource(specifiers, imports, exports) {
  const quote = JSON.stringify;
  return [
    ...specifiers.map((from, index) => `import * as from${index} from ${quote(from)};`),
    ...imports.map(({ module, name }, index) => {
      return `import { ${quote(name)} as needed${index} } from ${quote(module)};`;
    }),
    `const values = import.meta.instantiate([${specifiers.map((_, index) => `from${index}`)}]);`,
    ...exports.map(({ name }, index) => {
      return `const value${index} = values[${index}]; export { value${index} as ${quote(name)} };`;
    }),
  ].join('\n');
}

/** @param {any} value */
function toJavaScriptValue(value) {
  if (!(value instanceof WebAssembly.Global)) return value;
  try {
    return value.value;
  } catch {
    return undefined; // A v128 has no JavaScript value.
  }
}

/**
 * @param {string} url
 * @param {Uint8Array} bytes
 * @returns {import('./loader.js').Entry}
 */
export function wasmEntry(url, bytes) {
  const compiled = new WebAssembly.Module(bytes, OPTIONS);
  /** @type {Item[]} */
  const imports = WebAssembly.Module.imports(compiled);
  /** @type {Item[]} */
  const exports = WebAssembly.Module.exports(compiled);
  refuseReservedNames(imports, exports);

  const specifiers = [...new Set(imports.map((item) => item.module))];
  const record = compiler.createModule(glueSource(specifiers, imports, exports), url);
  record.sourceObject = compiled;
  record.onImportMeta = (meta) => {
    meta.instantiate = (/** @type {object[]} */ namespaces) => {
      const given = namespaces.map((each, index) => [
        specifiers[index],
        rawExports.get(each) ?? each,
      ]);
      const instance = new WebAssembly.Instance(compiled, Object.fromEntries(given));
      rawExports.set(record.namespace(), instance.exports);
      return exports.map(({ name }) => toJavaScriptValue(instance.exports[name]));
    };
  };
  return { url, format: 'wasm', record };
}
