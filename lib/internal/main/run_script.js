// --run: replaces this process with a shell that runs a script of the nearest package.json.

import { closestSpelling } from 'native:command_line';
import fs from '../../fs.js';
import defer * as os from '../../os.js';
import path from '../../path.js';
import { getCompileCacheDir } from '../modules/code_cache.js';
import { parseJson } from '../modules/formats.js';
import { foldersUpFrom } from './folders.js';
import { process } from '../process/object.js';
import { fail } from './fail.js';

/** @param {string} word */
const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** @type {(file: string, name: string) => string} */
function readScript(file, name) {
  let scripts;
  try {
    scripts = parseJson(`${fs.readFileSync(file, 'utf8')}`, file)?.scripts;
  } catch (/** @type {any} */ error) {
    fail(`Can't parse ${error.message}`, 1);
  }
  if (Object(scripts) !== scripts) fail(`Can't find "scripts" field in ${file}`, 1);
  if (Object.hasOwn(scripts, name)) {
    if (typeof scripts[name] === 'string') return scripts[name];
    fail(`Script "${name}" is unexpectedly not a string for ${file}`, 1);
  }
  const closest = closestSpelling(name, Object.keys(scripts));
  const list = Object.entries(scripts).map(([key, command]) => `\n  ${key}: ${command}`);
  const advice = closest ? `Did you mean "${closest}"?` : `Available scripts are:${list.join('')}`;
  return fail(`Missing script: "${name}" for ${file}\n\n${advice}`, 1);
}

/** @param {string} folder */
function linkNodeIn(folder) {
  const link = path.join(folder, 'node');
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    fs.symlinkSync(process.execPath, link);
  } catch (error) {
    if (fs.readlinkSync(link) !== process.execPath) throw error;
  }
  return folder;
}

/** A folder in which `node` is this executable. */
function folderWithNode() {
  const cache = getCompileCacheDir();
  try {
    if (cache) return linkNodeIn(path.join(cache, 'bin', process.execPath));
  } catch {
    // The cache is read-only.
  }
  return linkNodeIn(`${fs.mkdtempSync(path.join(os.default.tmpdir(), 'devir-run-'))}`);
}

/** @type {(name: string, args: string[]) => void} */
export function runScript(name, args) {
  const folders = foldersUpFrom(process.cwd());
  const home = folders.find((folder) => fs.existsSync(path.join(folder, 'package.json')));
  if (home === undefined) fail(`Can't find package.json for directory ${process.cwd()}`, 1);
  const file = path.join(home, 'package.json');
  const command = [readScript(file, name), ...args.map(quote)].join(' ');

  const bins = folders
    .map((folder) => path.join(folder, 'node_modules/.bin'))
    .filter(fs.existsSync);
  const env = {
    ...process.env,
    PATH: [folderWithNode(), ...bins, process.env.PATH].filter(Boolean).join(':'),
    NODE_RUN_SCRIPT_NAME: name,
    NODE_RUN_PACKAGE_JSON_PATH: file,
  };
  process.chdir(home);
  process.removeAllListeners('warning');
  process.execve('/bin/sh', ['sh', '-c', command], env);
}
