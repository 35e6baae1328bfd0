// Tab completion. It evaluates nothing: it follows names through plain properties, and stops at a
// getter or a proxy.

import { isProxy } from 'native:types';
import fs from '../../fs.js';
import path from '../../path.js';
import { foldersUpFrom } from '../main/folders.js';
import { builtinNames } from '../modules/builtins.js';
import { process } from '../process/object.js';
import { isBindingGetter } from './bindings.js';
import { KEYWORDS } from './tokens.js';

/** @typedef {[completions: string[], stem: string]} Answer */

const NAME = '[$_\\p{ID_Start}][$\\p{ID_Continue}]*';
const QUOTED = `'[^'\\\\]*'|"[^"\\\\]*"`;
const STEP = `\\??\\.(${NAME})|\\[(\\d+|${QUOTED})\\]`;
const CHAIN = new RegExp(
  `(?<![$.\\p{ID_Continue})\\]])(?:(?<root>${NAME}|${QUOTED}|\\[\\])(?<steps>(?:${STEP})*)\\??\\.)?(?<partial>${NAME})?$`,
  'u',
);
const IDENTIFIER = new RegExp(`^${NAME}$`, 'u');
const SPECIFIER = /(?:\b(?:require|import)\s*\(|\b(?:from|import))\s*['"`]([^'"`]*)$/;
const PATH = /(?:^\.(?:load|save|reload)\s+|\bfs\.[\w.]+\(\s*['"`]|['"`](?=\.{0,2}\/))([^'"`]*)$/;
const LONGEST_LOOK_BACK = 500;
const LONGEST_LISTED_ARRAY = 10_000;

/** @type {(object: any, name: string) => unknown} Undefined where finding out would run code. */
function peek(object, name) {
  for (
    let owner = Object(object);
    owner !== null && !isProxy(owner);
    owner = Object.getPrototypeOf(owner)
  ) {
    const descriptor = Object.getOwnPropertyDescriptor(owner, name);
    if (descriptor === undefined) continue;
    const { get, value } = descriptor;
    const isHarmless = get && (isBindingGetter(get) || (owner === process && /^std/.test(name)));
    return isHarmless ? get.call(object) : value;
  }
  return undefined;
}

/** @type {(object: any) => string[][]} The names of each object along the prototype chain. */
function namesOf(object) {
  const groups = [];
  for (
    let owner = Object(object);
    owner !== null && !isProxy(owner);
    owner = Object.getPrototypeOf(owner)
  ) {
    // Listing the indices of a large buffer would take long, and none of them is a name.
    const isIndexed = ArrayBuffer.isView(owner) || owner instanceof String || Array.isArray(owner);
    const isHuge =
      ArrayBuffer.isView(owner) ||
      (isIndexed && Number(peek(owner, 'length')) > LONGEST_LISTED_ARRAY);
    groups.push(isHuge ? ['length'] : Object.getOwnPropertyNames(owner));
  }
  return groups;
}

/** @param {string} folder */
function entriesOf(folder) {
  try {
    /** @type {any[]} */
    const entries = fs.readdirSync(folder, { withFileTypes: true });
    return entries.map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name));
  } catch {
    return [];
  }
}

/** @type {(stem: string) => Answer} */
function completePath(stem) {
  const folder = stem.slice(0, stem.lastIndexOf('/') + 1);
  const names = entriesOf(folder || '.').map((name) => folder + name);
  return [names.filter((name) => name.startsWith(stem)).sort(), stem];
}

/** @type {(stem: string) => Answer} */
function completeModule(stem) {
  if (/^[./]/.test(stem)) return completePath(stem);
  const scope = stem.slice(0, stem.lastIndexOf('/') + 1);
  const installed = foldersUpFrom(process.cwd())
    .flatMap((folder) => entriesOf(path.join(folder, 'node_modules', scope)))
    .filter((name) => !name.startsWith('.'))
    .map((name) => scope + (name.startsWith('@') ? name : name.replace(/\/$/, '')));
  const builtins = builtinNames.flatMap((name) =>
    name.includes(':') ? [name] : [name, `node:${name}`],
  );
  const names = [...new Set([...builtins, ...installed])];
  return [names.filter((name) => name.startsWith(stem)).sort(), stem];
}

/** @type {(root: string, steps: string, scopes: object[]) => unknown} */
function follow(root, steps, scopes) {
  /** @type {unknown} */
  let value = root === '[]' ? [] : '';
  if (IDENTIFIER.test(root))
    value = scopes.map((scope) => peek(scope, root)).find((found) => found !== undefined);
  for (const [, name, index] of steps.matchAll(new RegExp(STEP, 'gu'))) {
    if (value != null) value = peek(value, name ?? index.replace(/^['"]|['"]$/g, ''));
  }
  return value;
}

/** @type {(line: string, scopes: object[]) => Answer} */
function completeName(line, scopes) {
  const match = CHAIN.exec(line);
  if (!match?.groups) return [[], line];
  const [stem] = match;
  const { root, steps, partial = '' } = match.groups;
  const owner = root === undefined ? undefined : follow(root, steps, scopes);
  if (root !== undefined && owner == null) return [[], stem];
  const groups =
    root === undefined ? [[...scopes.flatMap(namesOf).flat(), ...KEYWORDS]] : namesOf(owner);

  const lead = stem.slice(0, stem.length - partial.length);
  const seen = new Set();
  const completions = groups.reduce((/** @type {string[]} */ later, group) => {
    const names = group.filter(
      (name) =>
        name.startsWith(partial) && IDENTIFIER.test(name) && !seen.has(name) && seen.add(name),
    );
    const listed = names.sort().map((name) => lead + name);
    // The object's own names come last, nearest to the prompt.
    return listed.length > 0 && later.length > 0 ? listed.concat('', later) : listed.concat(later);
  }, []);
  return [completions, stem];
}

/**
 * @param {string} text All before the cursor.
 * @param {object[]} scopes Where global names are.
 * @param {string[]} commands
 * @returns {Answer}
 */
export function complete(text, scopes, commands) {
  const command = /^\s*\.(\w*)$/.exec(text)?.[1];
  if (command !== undefined)
    return [commands.filter((name) => name.startsWith(command)).sort(), command];
  const line = text.slice(text.lastIndexOf('\n') + 1).slice(-LONGEST_LOOK_BACK);
  const [specifier, file] = [SPECIFIER.exec(line)?.[1], PATH.exec(line)?.[1]];
  if (specifier !== undefined) return completeModule(specifier);
  return file === undefined ? completeName(line, scopes) : completePath(file);
}
