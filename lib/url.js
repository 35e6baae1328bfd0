import * as native from 'native:url';
import { missingArgs } from './internal/errors.js';
import { defineLazyProperty } from './internal/lazy_property.js';
import { load } from './internal/library.js';
import { fileURLToPath, fileURLToPathBuffer, pathToFileURL } from './internal/url/file.js';
import { URL, URLSearchParams } from './internal/url/globals.js';
import { urlToHttpOptions } from './internal/url/http_options.js';

/** @param {unknown[]} args */
function domainToASCII(...args) {
  if (args.length === 0) throw missingArgs('domain');
  return native.domainToAscii(`${args[0]}`);
}

/** @param {unknown[]} args */
function domainToUnicode(...args) {
  return native.labelsToUnicode(domainToASCII(...args));
}

const url = {
  URL,
  URLSearchParams,
  domainToASCII,
  domainToUnicode,
  pathToFileURL,
  fileURLToPath,
  fileURLToPathBuffer,
  urlToHttpOptions,
};

for (const name of ['Url', 'parse', 'resolve', 'resolveObject', 'format']) {
  defineLazyProperty(url, name, () => load('internal/url/legacy')[name]);
}
defineLazyProperty(url, 'URLPattern', () => load('internal/url/pattern').URLPattern);

export default url;
