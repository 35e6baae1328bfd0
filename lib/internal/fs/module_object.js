/**
 * The object that node:fs exports, which lib/fs.js fills. File streams call through it, because
 * packages such as graceful-fs replace its functions.
 * @type {Record<string, any>}
 */
export const fs = {};
