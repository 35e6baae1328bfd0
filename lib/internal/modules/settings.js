// What the flags and the program have asked of module loading.

import { flagValues, isFlagOn } from '../flags.js';
import { process } from '../process/object.js';

/**
 * @typedef {object} Settings
 * @property {any[]} hooks From `module.registerHooks`, the oldest first.
 * @property {((source: string, name: string) => void) | undefined} onSource Sees each source that
 *   is about to run, with its path or URL.
 * @property {boolean} hasAsyncHooks Whether `module.register` has been called.
 * @property {boolean} isPreloading Whether the modules of `--require` are running.
 * @property {string | undefined} mainUrl
 * @property {any} mainModule
 */

/** @type {Settings} */
export const settings = {
  hooks: [],
  hasAsyncHooks: false,
  isPreloading: false,
  onSource: undefined,
  mainUrl: undefined,
  mainModule: undefined,
};

/** @type {Set<(source: string, name: string) => void>} */
const observers = new Set();

/** @param {(source: string, name: string) => void} observer Joins those that `onSource` tells. */
export function observeSources(observer) {
  observers.add(observer);
  settings.onSource = (source, name) => {
    for (const each of observers) each(source, name);
  };
}

/** @type {Record<string, string[]>} */
const conditionsByKind = {};

/**
 * The conditions that match in a package's "exports".
 * @param {'require' | 'import'} kind
 */
export function conditionsFor(kind) {
  conditionsByKind[kind] ??= ['node', kind, 'module-sync', ...flagValues('--conditions')];
  return conditionsByKind[kind];
}

/** @type {boolean | undefined} */
let keepsAllLinks;

/** @param {string} variable */
const isOn = (variable) => process.env[variable] === '1';

/** @param {boolean} [isMain] */
export function keepsLinks(isMain) {
  if (isMain) return isFlagOn('--preserve-symlinks-main', isOn('NODE_PRESERVE_SYMLINKS_MAIN'));
  return (keepsAllLinks ??= isFlagOn('--preserve-symlinks', isOn('NODE_PRESERVE_SYMLINKS')));
}
