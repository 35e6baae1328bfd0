// `process.permission`, which exists under `--permission`.

import * as native from 'native:permissions';
import { flagValues, isFlagOn } from '../flags.js';
import { isLoaded, load } from '../library.js';
import { nextTick } from '../loop/ticks.js';
import { validateString } from '../validators.js';
import { process } from './object.js';

/** In the order of the binding's numbers. */
const ACCESSES = [
  { scope: 'fs.read', permission: 'FileSystemRead', channel: 'fs' },
  { scope: 'fs.write', permission: 'FileSystemWrite', channel: 'fs' },
  { scope: 'net', permission: 'Net', channel: 'net' },
  { scope: 'child', permission: 'ChildProcess', channel: 'child' },
  { scope: 'worker', permission: 'WorkerThreads', channel: 'worker' },
];

/** The flags that let a program get round the others, with the codes of their warnings. */
const DANGEROUS_FLAGS = { '--allow-child-process': 'PERM0002', '--allow-worker': 'PERM0006' };

/**
 * @param {string} scope
 * @param {string | Uint8Array} [reference]
 * @returns {[access: number, path: string | undefined][]}
 */
function select(scope, reference) {
  validateString(scope, 'scope');
  const given = reference instanceof Uint8Array ? reference.toString() : (reference ?? '');
  validateString(given, 'reference');
  return ACCESSES.flatMap((each, access) => {
    if (each.scope !== scope && each.channel !== scope) return [];
    return [[access, each.channel === 'fs' && given !== '' ? given : undefined]];
  });
}

/** @type {(access: number, path: string | undefined, details?: object) => void} */
function publish(access, path, details) {
  if (!isLoaded('diagnostics_channel')) return;
  const { permission, channel } = ACCESSES[access];
  const message = { permission, resource: path ?? '', ...details };
  load('diagnostics_channel').default.channel(`node:permission-model:${channel}`).publish(message);
}

/** @type {(scope: string, reference?: string | Uint8Array) => boolean} */
function has(scope, reference) {
  const wanted = select(scope, reference);
  const missing = wanted.find(([access, path]) => !native.has(access, path));
  if (missing) publish(...missing);
  return wanted.length > 0 && !missing;
}

/** @type {(scope: string, reference?: string | Uint8Array) => void} */
function drop(scope, reference) {
  for (const [access, path] of select(scope, reference)) {
    native.drop(access, path);
    publish(access, path, { drop: true });
  }
}

/**
 * Adds the permission flags to a child's NODE_OPTIONS, unless it is given a model of its own.
 * @param {Record<string, any>} env
 * @param {string[]} args
 */
export function withInheritedPermissions(env, args) {
  const given = env.NODE_OPTIONS ?? '';
  if (args.includes('--permission') || /(^|\s)--permission(\s|$)/.test(given)) return env;
  const switches = ['--permission', '--allow-net', '--allow-child-process', '--allow-worker'];
  const paths = ['--allow-fs-read', '--allow-fs-write'].flatMap((flag) =>
    flagValues(flag).map((path) => `"${flag}=${path.replace(/["\\]/g, '\\$&')}"`),
  );
  const flags = [given, ...switches.filter((flag) => isFlagOn(flag)), ...paths];
  return { ...env, NODE_OPTIONS: flags.join(' ').trim() };
}

export function startPermissionModel() {
  Object.defineProperty(process, 'permission', { value: { has, drop }, enumerable: true });
  for (const [flag, code] of Object.entries(DANGEROUS_FLAGS)) {
    const message = `The flag ${flag} must be used with extreme caution. It could invalidate the permission model.`;
    if (isFlagOn(flag)) nextTick(() => process.emitWarning(message, 'SecurityWarning', code));
  }
}
