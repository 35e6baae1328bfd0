// The ways to start a program: the command line, a worker and a host all come through here.

import * as compiler from 'native:compiler';
import * as resolver from 'native:resolver';
import { codedError } from '../errors.js';
import { flagValue, flagValues, isFlagOn } from '../flags.js';
import { defineLazyProperty } from '../lazy_property.js';
import { builtinNames, loadBuiltin } from '../modules/builtins.js';
import { makeRequire, placeholderModule } from '../modules/common_js.js';
import defer * as entry from '../modules/entry.js';
import { formatOfFile, isModuleAfterAll, toJavaScript } from '../modules/formats.js';
import defer * as loader from '../modules/loader.js';
import { Module } from '../modules/module_class.js';
import { referrerUrl } from '../modules/referrers.js';
import { settings } from '../modules/settings.js';
import defer * as hooks from '../modules/registered_hooks.js';
import defer * as sourceMaps from '../source_maps/module_api.js';
import { process } from '../process/object.js';
import defer * as effects from './flag_effects.js';

const FLAGS_WITH_EFFECTS = [
  '--disable-proto',
  '--experimental-eventsource',
  '--experimental-global-navigator',
  '--experimental-websocket',
  '--heapsnapshot-signal',
  '--openssl-legacy-provider',
  '--report-on-signal',
  '--report-uncaught-exception',
  '--trace-exit',
];

/**
 * Where code without a file is taken to be. It runs even if the working directory has been removed.
 * @param {string} name
 */
export function pathOfFileless(name) {
  try {
    return resolver.absolutePath(name);
  } catch {
    return `/${name}`;
  }
}

/** @param {string[]} requests */
export function preloadModules(requests) {
  if (requests.length === 0) return;
  const parent = placeholderModule(pathOfFileless('[preload]'), 'internal/preload');
  settings.isPreloading = true;
  try {
    for (const request of requests) parent.require(request);
  } finally {
    settings.isPreloading = false;
  }
}

/**
 * Calls `start` once the modules of `--require` and `--import` have run.
 * @param {() => void} start
 */
export function afterPreloads(start) {
  if (FLAGS_WITH_EFFECTS.some((flag) => flagValue(flag) !== undefined)) effects.applyFlags();
  if (isFlagOn('--enable-source-maps')) sourceMaps.setSourceMapsEnabled(true);
  preloadModules(flagValues('--require'));
  for (const specifier of flagValues('--experimental-loader')) {
    hooks.register(specifier, referrerUrl(undefined));
  }
  const imports = flagValues('--import');
  if (imports.length === 0) return start();
  entry.runEntry(async () => {
    for (const specifier of imports) await loader.importModule(specifier, referrerUrl(undefined));
    process.nextTick(start);
    return undefined;
  });
}

/** @param {string} url */
export function runMainUrl(url) {
  entry.runEntry(async () => {
    const main = await loader.awaitEntry(url, undefined, {});
    settings.mainUrl = main.url;
    return main;
  });
}

/**
 * Runs a file as the program's main module.
 * @param {string} [file]
 */
export function runMain(file = process.argv[1]) {
  const path = resolver.absolutePath(file);
  const found = Module._findPath(path, null, true);
  const format = found && formatOfFile(found);
  if (format?.startsWith?.('module') || format === 'wasm' || settings.hasAsyncHooks) {
    runMainUrl(resolver.pathToUrl(found || path));
  } else {
    Module._load(path, null, true);
  }
}
Module.runMain = runMain;

/** Makes the built-in modules global names, as in `-e` and the REPL. */
export function exposeBuiltins(target = globalThis) {
  for (const name of builtinNames) {
    // The module takes the place of Web Crypto, whose members it has too.
    if (/[/:]|^_/.test(name) || (name in target && name !== 'crypto')) continue;
    defineLazyProperty(target, name, () => loadBuiltin(name), false);
  }
}

/**
 * Gives a script that has no file the names that a CommonJS module has.
 * @param {string} name Such as "[eval]".
 */
function exposeCommonJs(name) {
  const module = placeholderModule(pathOfFileless(name), name);
  const require = makeRequire(module);
  const { exports } = module;
  Object.assign(globalThis, { module, exports, require, __filename: name, __dirname: '.' });
}

/**
 * @param {string} source
 * @param {string} name
 */
function runModuleText(source, name) {
  if (isFlagOn('--print')) {
    throw codedError(Error, 'ERR_EVAL_ESM_CANNOT_PRINT', '--print cannot be used with ESM input');
  }
  settings.mainUrl = referrerUrl(name);
  const url = settings.mainUrl;
  entry.runEntry(() => loader.adoptSource(url, source));
}

/** @type {(text: string, name: string) => boolean} */
function isTypeScript(text, name) {
  try {
    return toJavaScript(text, name, 'typescript').source !== text;
  } catch {
    return false;
  }
}

/**
 * Runs a program that has no file, and returns its last value if it is a script.
 * @param {string} text
 * @param {string} name Such as "[eval]".
 * @param {string} [inputType] As for `--input-type`. Without it, the syntax decides.
 */
export function runText(text, name, inputType) {
  const { source, format } = toJavaScript(text, name, inputType);
  if (format === 'module') return runModuleText(source, name);
  if (format !== 'commonjs') {
    try {
      compiler.compileCommonJs(source, name);
    } catch (error) {
      if (inputType === undefined && isTypeScript(text, name)) {
        return runText(text, name, 'typescript');
      }
      // A script, unlike a CommonJS module, may declare `require` and the like.
      const isRedeclaration = /has already been declared/.test(String(error));
      if (!isRedeclaration && isModuleAfterAll(source, error)) return runModuleText(source, name);
    }
  }
  exposeCommonJs(name);
  settings.onSource?.(source, name);
  return compiler.runScript(source, name);
}
