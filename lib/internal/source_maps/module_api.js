// The source map functions of `node:module` and `process`.

import { observeSources } from '../modules/settings.js';
import { validateBoolean, validateObject } from '../validators.js';
import { addFromComment, useCommentMaps } from './registry.js';

export { findSourceMap } from './registry.js';
export { SourceMap } from './source_map.js';

let support = Object.freeze({ enabled: false, nodeModules: false, generatedCode: false });

/** @type {(source: string, name: string) => void} */
function onSource(source, name) {
  if (!support.enabled || (!support.nodeModules && name.includes('/node_modules/'))) return;
  addFromComment(source, name);
}

export function getSourceMapsSupport() {
  return support;
}

/** @type {(enabled: boolean, options?: { nodeModules?: boolean, generatedCode?: boolean }) => void} */
export function setSourceMapsSupport(enabled, options = {}) {
  validateBoolean(enabled, 'enabled');
  validateObject(options, 'options');
  const { nodeModules = false, generatedCode = false } = options;
  validateBoolean(nodeModules, 'options.nodeModules');
  validateBoolean(generatedCode, 'options.generatedCode');
  support = /** @type {any} */ (Object.freeze({ enabled, nodeModules, generatedCode }));
  useCommentMaps(enabled);
  observeSources(onSource);
}

/** @param {boolean} enabled */
export function setSourceMapsEnabled(enabled) {
  setSourceMapsSupport(enabled, { nodeModules: enabled, generatedCode: enabled });
}
