import { defineLazyProperty } from './internal/lazy_property.js';
import * as posixFunctions from './internal/path/posix.js';
import defer * as win32Functions from './internal/path/win32.js';

/** @typedef {typeof posixFunctions & { sep: string, delimiter: string, posix: Path, win32: Path }} Path */

/** @type {(functions: typeof posixFunctions, sep: string, delimiter: string) => Path} */
function flavour(functions, sep, delimiter) {
  return /** @type {any} */ ({
    resolve: functions.resolve,
    normalize: functions.normalize,
    isAbsolute: functions.isAbsolute,
    join: functions.join,
    relative: functions.relative,
    toNamespacedPath: functions.toNamespacedPath,
    dirname: functions.dirname,
    basename: functions.basename,
    extname: functions.extname,
    format: functions.format,
    parse: functions.parse,
    matchesGlob: functions.matchesGlob,
    sep,
    delimiter,
    _makeLong: functions.toNamespacedPath,
  });
}

const posix = flavour(posixFunctions, '/', ':');
posix.posix = posix;
defineLazyProperty(posix, 'win32', () => {
  const win32 = flavour(win32Functions, '\\', ';');
  return Object.assign(win32, { win32, posix });
});

export default posix;
