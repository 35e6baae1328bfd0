import * as resolver from 'native:resolver';
import { invalidArgType } from '../errors.js';
import { isFlagOn } from '../flags.js';
import { resolveImport } from './loader.js';
import { settings } from './settings.js';

/**
 * @param {Record<string, unknown>} meta
 * @param {string} url
 */
export function fillImportMeta(meta, url) {
  if (url.startsWith('file:')) {
    const filename = resolver.urlToPath(url);
    meta.dirname = filename.slice(0, filename.lastIndexOf('/') || 1);
    meta.filename = filename;
  }
  meta.main = url === settings.mainUrl;

  /** @type {(specifier: string, parent?: string | { href: string }) => string} */
  meta.resolve = function resolve(specifier, parent = undefined) {
    const base = isFlagOn('--experimental-import-meta-resolve') ? (parent ?? url) : url;
    if (typeof base !== 'string' && typeof base.href !== 'string') {
      throw invalidArgType('parentURL', ['string', 'URL'], base);
    }
    try {
      return resolveImport(`${specifier}`, `${base}`, {}).url;
    } catch (/** @type {any} */ error) {
      // What would be a module's URL is an answer, whether or not a file is there.
      if (typeof error?.url === 'string') return error.url;
      throw error;
    }
  };
  meta.url = url;
}
