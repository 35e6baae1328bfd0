// Formats `error.stack`. V8 calls `Error.prepareStackTrace` when the property is first read.

import { kShowsCode } from './errors.js';

const errorToString = Error.prototype.toString;

/** @type {(site: any) => string} */
let formatSite = String;

/**
 * Lets source maps rewrite each frame; `String` gives V8's own form.
 * @param {(site: any) => string} format
 */
export function setCallSiteFormatter(format) {
  formatSite = format;
}

/**
 * @param {any} error
 * @param {any[]} sites
 */
export function prepareStackTrace(error, sites) {
  let stack =
    kShowsCode in error
      ? `${error.name} [${error.code}]: ${error.message}`
      : errorToString.call(error);
  // The frames in which an error was put together say nothing about its cause.
  let index = 0;
  while (sites[index]?.getFileName?.() === 'node:internal/errors') index++;
  for (; index < sites.length; index++) stack += `\n    at ${formatSite(sites[index])}`;
  return stack;
}
