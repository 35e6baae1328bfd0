// Advice for a program that ends because a module was not found.

import { closestSpelling } from 'native:command_line';
import fs from '../../fs.js';
import path from '../../path.js';
import { builtinNames } from '../modules/builtins.js';
import { parseJson } from '../modules/formats.js';
import { process } from '../process/object.js';
import { foldersUpFrom } from './folders.js';

const NOT_FOUND = /^Cannot find (?:module|package) '(.+?)'(?: imported from (\/.*))?/;

/** @type {(folder: string) => string[]} */
function namesIn(folder) {
  try {
    return fs.readdirSync(folder).map(String);
  } catch {
    return [];
  }
}

/** @type {(name: string, folder: string) => boolean} */
function isDeclared(name, folder) {
  try {
    const file = path.join(folder, 'package.json');
    const { dependencies, devDependencies } = parseJson(`${fs.readFileSync(file, 'utf8')}`, file);
    return Object.hasOwn({ ...dependencies, ...devDependencies }, name);
  } catch {
    return false;
  }
}

/** @param {string} file */
function adviceForFile(file) {
  const [wanted, names] = [path.basename(file), namesIn(path.dirname(file))];
  const stem = (/** @type {string} */ name) => path.parse(name).name;
  const closeStem = closestSpelling(stem(wanted), names.map(stem));
  const closest =
    names.find((name) => name !== wanted && stem(name) === stem(wanted)) ??
    names.find((name) => stem(name) === closeStem);
  return closest && `Did you mean ${path.join(path.dirname(file), closest)}?`;
}

/** @type {(specifier: string, from: string) => string | undefined} */
function adviceForPackage(specifier, from) {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  const scope = name.slice(0, name.indexOf('/') + 1);
  const folders = foldersUpFrom(from);
  const installed = folders
    .flatMap((folder) => namesIn(path.join(folder, 'node_modules', scope)))
    .map((entry) => scope + entry);
  if (installed.includes(name)) return undefined;
  if (folders.some((folder) => isDeclared(name, folder))) {
    return `package.json lists '${name}', but it is not installed. Run: npm install`;
  }
  const closest = closestSpelling(name, [...installed, ...builtinNames]);
  return closest ? `Did you mean '${closest}'?` : `No package '${name}' is installed here.`;
}

/** @param {{ message: string, requireStack?: string[] }} error */
export function adviceFor({ message, requireStack }) {
  const [, specifier, importer = requireStack?.[0]] = NOT_FOUND.exec(message) ?? [];
  if (specifier === undefined) return undefined;
  const from = importer?.startsWith('/') ? path.dirname(importer) : process.cwd();
  if (/^[./]/.test(specifier)) return adviceForFile(path.resolve(from, specifier));
  return adviceForPackage(specifier, from);
}
