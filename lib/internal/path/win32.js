import defer * as glob from '../fs/glob_pattern.js';
import { process } from '../process/object.js';
import { validateString } from '../validators.js';
import {
  baseEnd,
  baseName,
  baseStart,
  collapse,
  extension,
  formatParts,
  parseAfterRoot,
} from './segments.js';

const DRIVE = /^[a-z]:/i;
const SHARE = /^[\\/]{2}([^\\/]+)[\\/]+([^\\/]+)/;
const RESERVED = /^(?:con|prn|aux|nul|(?:com|lpt)[1-9¹²³]):/i;

/** @param {number} code */
const isSeparator = (code) => code === 47 || code === 92;

/** @param {string} path */
const driveLength = (path) => (DRIVE.test(path) ? 2 : 0);

/** @param {string} path */
const withBackslashes = (path) => path.replaceAll('/', '\\');

/** @type {(rest: string, isRooted: boolean) => string} */
const collapseRest = (rest, isRooted) => collapse(withBackslashes(rest), '\\', isRooted);

/**
 * Splits off the drive ("C:"), share ("\\server\share") or namespace ("\\?") that starts a path.
 * @param {string} path
 */
function splitDevice(path) {
  const share = SHARE.exec(path);
  if (share === null) {
    const length = driveLength(path);
    const isRooted = isSeparator(path.charCodeAt(length));
    return { device: path.slice(0, length), rest: path.slice(length), isRooted };
  }
  const [whole, server, name] = share;
  if (server === '.' || server === '?') {
    return { device: `\\\\${server}`, rest: path.slice(3), isRooted: true };
  }
  return { device: `\\\\${server}\\${name}`, rest: path.slice(whole.length), isRooted: true };
}

/** @param {string} path */
function rootLength(path) {
  const length = SHARE.exec(path)?.[0].length ?? driveLength(path);
  return isSeparator(path.charCodeAt(length)) ? length + 1 : length;
}

/** @param {string} path */
export function isAbsolute(path) {
  validateString(path, 'path');
  return isSeparator(path.charCodeAt(driveLength(path)));
}

/** @param {string} path */
export function normalize(path) {
  validateString(path, 'path');
  const parts = splitDevice(path);
  const { isRooted } = parts;
  const reserved = RESERVED.exec(path)?.[0] ?? '';
  let tail = collapseRest(parts.rest.slice(reserved.length), isRooted);
  if (tail === '' && !isRooted) tail = '.';
  if (tail !== '' && isSeparator(path.charCodeAt(path.length - 1))) tail += '\\';

  if (isRooted) return `${parts.device}\\${tail}`;
  if (parts.device !== '') return parts.device + tail;
  // A relative path must not come out as one that Windows takes for a drive or a device.
  const looksRooted = reserved !== '' || DRIVE.test(tail) || /:(?:[\\/]|$)/.test(path);
  return looksRooted ? `.\\${reserved}${tail}` : tail;
}

/** @param {string[]} paths */
export function join(...paths) {
  for (const path of paths) validateString(path, 'path');
  const given = paths.filter((path) => path !== '');
  let joined = withBackslashes(given.join('\\'));
  // Only the first part can name a server; separators that joining brings together do not.
  if (!/^[\\/]{2}[^\\/]/.test(given[0] ?? '')) joined = joined.replace(/^\\+/, '\\');
  return joined.split('\\').some((part) => RESERVED.test(part)) ? joined : normalize(joined);
}

/** @param {string} device */
function workingDirectoryOn(device) {
  if (device === '') return process.cwd();
  const directory = process.env[`=${device}`] || process.cwd();
  const isElsewhere = directory[2] === '\\' && !sameName(directory.slice(0, 2), device);
  return isElsewhere ? `${device}\\` : directory;
}

/** @type {(first: string, second: string) => boolean} */
const sameName = (first, second) => first.toLowerCase() === second.toLowerCase();

/** @param {string[]} paths */
export function resolve(...paths) {
  let device = '';
  let rest = '';
  let isRooted = false;
  for (let index = paths.length - 1; index >= -1 && !(isRooted && device !== ''); index--) {
    const path = index < 0 ? workingDirectoryOn(device) : paths[index];
    validateString(path, `paths[${index}]`);
    const parts = splitDevice(path);
    if (parts.device !== '' && device !== '' && !sameName(parts.device, device)) continue;
    device ||= parts.device;
    if (isRooted) continue;
    rest = `${parts.rest}\\${rest}`;
    isRooted = parts.isRooted;
  }
  return `${device}${isRooted ? '\\' : ''}${collapseRest(rest, isRooted)}` || '.';
}

/** @type {(from: string, to: string) => string} */
export function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const target = resolve(to);
  const [sources, targets] = [resolve(from), target].map((path) =>
    path.split('\\').filter(Boolean),
  );
  let shared = 0;
  const most = Math.min(sources.length, targets.length);
  while (shared < most && sameName(sources[shared], targets[shared])) shared++;
  if (shared === 0 && most > 0) return target;
  return [...sources.slice(shared).fill('..'), ...targets.slice(shared)].join('\\');
}

/** @param {string} path */
export function toNamespacedPath(path) {
  if (typeof path !== 'string' || path === '') return path;
  const resolved = resolve(path);
  if (resolved.length <= 2) return path;
  if (/^\\\\[^?.]/.test(resolved)) return `\\\\?\\UNC\\${resolved.slice(2)}`;
  return /^[a-z]:\\/i.test(resolved) ? `\\\\?\\${resolved}` : resolved;
}

/** @param {string} path */
export function dirname(path) {
  validateString(path, 'path');
  const rootEnd = rootLength(path);
  const start = baseStart(path, rootEnd, baseEnd(path, rootEnd, isSeparator), isSeparator);
  return path.slice(0, Math.max(rootEnd, start - 1)) || '.';
}

/** @type {(path: string, suffix?: string) => string} */
export function basename(path, suffix) {
  if (suffix !== undefined) validateString(suffix, 'suffix');
  validateString(path, 'path');
  return baseName(path, driveLength(path), suffix, isSeparator);
}

/** @param {string} path */
export function extname(path) {
  validateString(path, 'path');
  const rootEnd = driveLength(path);
  return extension(path, rootEnd, baseEnd(path, rootEnd, isSeparator), isSeparator);
}

/** @param {string} path */
export function parse(path) {
  validateString(path, 'path');
  return parseAfterRoot(path, rootLength(path), isSeparator);
}

/** @param {Partial<import('./segments.js').ParsedPath>} parts */
export function format(parts) {
  return formatParts(parts, '\\');
}

/** @type {(path: string, pattern: string) => boolean} */
export function matchesGlob(path, pattern) {
  validateString(path, 'path');
  validateString(pattern, 'pattern');
  return glob.matchesGlob(path, pattern, true);
}
