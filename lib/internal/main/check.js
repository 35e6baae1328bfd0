// --check

import * as compiler from 'native:compiler';
import * as resolver from 'native:resolver';
import { compileUnlessModule, formatOfFile, parseJson, toJavaScript } from '../modules/formats.js';
import { Module } from '../modules/module_class.js';

/**
 * Throws the first syntax error of a source.
 * @type {(text: string, name: string, givenFormat: string | undefined) => void}
 */
export function checkSource(text, name, givenFormat) {
  const { source, format } = toJavaScript(text, name, givenFormat);
  if (format === 'json') parseJson(source, name);
  else if (format === 'commonjs') compiler.compileCommonJs(source, name);
  else if (format === 'module' || !compileUnlessModule(source, name)) {
    compiler.createModule(source, name);
  }
}

/** @param {string} request */
export function checkFile(request) {
  const file = Module._resolveFilename(request, null, true);
  checkSource(resolver.readSource(file), file, formatOfFile(file));
}
