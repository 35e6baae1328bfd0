// Turns a module of lib/ into the body of a function of ($import, $defer) that returns its exports,
// because a snapshot cannot hold ES modules. Every line keeps its number. The patterns rely on the
// formatter, which starts each import and export in the first column; tsc checks what they name.

const SPECIFIER = `'([^']+)';`;
const NAME = String.raw`[\w$]+`;

/** @param {string} pattern */
const statement = (pattern) => new RegExp(`^${pattern}`, 'gm');

/**
 * The id that `specifier` has when the module `from` imports it.
 * @param {string} specifier
 * @param {string} from
 */
function resolve(specifier, from) {
  if (specifier.startsWith('native:')) return specifier;
  if (specifier.startsWith('vendor:')) return `internal/${specifier.replace(':', '/')}`;
  if (!/^\.\.?\/.*\.js$/.test(specifier)) throw new Error(`'${specifier}' is no relative .js path`);
  const parts = from.split('/').slice(0, -1);
  for (const part of specifier.slice(0, -'.js'.length).split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/**
 * Reads "a, b as c" as pairs of the name before and the name after.
 * @param {string} list
 */
function namePairs(list) {
  const entries = list.replace(/\/\/.*/g, '').split(',');
  return entries
    .map((entry) => entry.trim().split(/\s+as\s+|:\s+/))
    .filter(([name]) => name !== '')
    .map(([name, alias = name]) => [name, alias]);
}

/**
 * @param {string} id
 * @param {string} source
 */
function wrapEsModule(id, source) {
  /** @type {string[]} */
  const exported = [];
  let body = source;

  /** @type {(specifier: string) => string} */
  const load = (specifier) => `$import('${resolve(specifier, id)}')`;
  /** @type {(pattern: string, replace: (...groups: string[]) => string) => void} */
  const rewrite = (pattern, replace) => {
    body = body.replace(statement(pattern), (match, ...groups) => {
      return replace(...groups) + '\n'.repeat(match.split('\n').length - 1);
    });
  };
  /** @type {(entries: string[], replacement?: string) => string} */
  const addExports = (entries, replacement = '') => {
    exported.push(...entries);
    return replacement;
  };

  rewrite(`import ${SPECIFIER}`, (from) => `${load(from)};`);
  rewrite(String.raw`import (defer )?\* as (${NAME}) from ${SPECIFIER}`, (defer, name, from) => {
    return `const ${name} = ${defer ? '$defer' : '$import'}('${resolve(from, id)}');`;
  });
  rewrite(
    String.raw`import (?:(${NAME}),? )?(?:\{([^}]*)\} )?from ${SPECIFIER}`,
    (main, list, from) => {
      const pairs = [...(main ? [['default', main]] : []), ...namePairs(list ?? '')];
      return `const { ${pairs.map((pair) => pair.join(': ')).join(', ')} } = ${load(from)};`;
    },
  );

  rewrite(String.raw`export \* from ${SPECIFIER}`, (from) => addExports([`...${load(from)}`]));
  rewrite(String.raw`export \{([^}]*)\}(?:;| from ${SPECIFIER})`, (list, from) => {
    const owner = from ? `${load(from)}.` : '';
    return addExports(namePairs(list).map(([name, alias]) => `${alias}: ${owner}${name}`));
  });
  rewrite(String.raw`export const \{([^}]*)\}`, (list) => {
    const pairs = namePairs(list);
    const pattern = pairs.map((pair) => pair.join(': ')).join(', ');
    return addExports(
      pairs.map(([, alias]) => alias),
      `const { ${pattern} }`,
    );
  });
  rewrite(
    String.raw`export (default )?((?:async )?function\*?|class|const) (${NAME})`,
    (main, kind, name) => addExports([main ? `default: ${name}` : name], `${kind} ${name}`),
  );
  rewrite('export default ', () => addExports(['default: $default'], 'const $default = '));

  const leftOver = statement('(import|export) .*').exec(body);
  if (leftOver) throw new Error(`lib/ cannot use this form: ${leftOver[0]}`);
  return `'use strict';${body}\nreturn { ${exported.join(', ')} };`;
}

/**
 * An npm package's single CommonJS file, which may require built-in modules.
 * @param {string} source
 */
function wrapPackage(source) {
  const require = `(name) => $import(name.replace('node:', '')).default`;
  const run = `(function (module, exports, require) {${source}\n})`;
  return `const m = { exports: {} }; ${run}(m, m.exports, ${require}); return { default: m.exports };`;
}

/** @type {(id: string, source: string) => string} */
globalThis.wrapModule = (id, source) => {
  const body = id.startsWith('internal/vendor/') ? wrapPackage(source) : wrapEsModule(id, source);
  // V8 reads ASCII in place, without a copy.
  return body.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
};
