// Turns the code cache on disk on. src/modules/code_cache.h does the rest.

import * as compiler from 'native:compiler';
import * as resolver from 'native:resolver';
import { isFlagOn } from '../flags.js';
import { atExit } from '../process/exit.js';
import { process } from '../process/object.js';

export const compileCacheStatus = Object.freeze({
  FAILED: 0,
  ENABLED: 1,
  ALREADY_ENABLED: 2,
  DISABLED: 3,
});

/** @type {string | undefined} */
let directory;

function defaultDirectory() {
  const { DEVIR_CACHE_DIR: chosen, XDG_CACHE_HOME: caches, HOME: home } = process.env;
  if (chosen) return chosen;
  return caches || home ? `${caches || `${home}/.cache`}/devir` : undefined;
}

/**
 * @param {string} [wanted]
 * @returns {{ status: number, directory?: string, message?: string }}
 */
export function enableCodeCache(wanted = defaultDirectory()) {
  if (directory !== undefined) return { status: compileCacheStatus.ALREADY_ENABLED, directory };
  if (process.env.NODE_DISABLE_COMPILE_CACHE || isFlagOn('--permission')) {
    return { status: compileCacheStatus.DISABLED };
  }
  if (wanted === undefined) {
    return { status: compileCacheStatus.FAILED, message: 'The user has no cache folder' };
  }
  directory = resolver.absolutePath(wanted);
  compiler.enableCodeCache(directory);
  atExit(compiler.saveCodeCache);
  return { status: compileCacheStatus.ENABLED, directory };
}

export function getCompileCacheDir() {
  return directory;
}
