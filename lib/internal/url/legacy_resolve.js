// Resolves one legacy URL against another, as `url.resolve` does.

import { isHierarchical } from './legacy_parse.js';

/** @import { Parts } from './legacy_parse.js' */

/**
 * Applies "." and "..". An empty segment counts as one, and a relative path keeps its leading "..".
 * @param {string} path
 */
function removeDots(path) {
  const isAbsolute = path.startsWith('/');
  const segments = path.split('/').slice(isAbsolute ? 1 : 0);
  const kept = [];
  for (const segment of segments) {
    if (segment === '..' && (isAbsolute || (kept.length > 0 && kept.at(-1) !== '..'))) kept.pop();
    else if (segment !== '.') kept.push(segment);
  }
  const endsInDots = /^\.\.?$/.test(segments.at(-1) ?? '');
  if (endsInDots && kept.at(-1) !== '') kept.push('');
  return (isAbsolute ? '/' : '') + kept.join('/');
}

/** @type {(base: string, reference: string) => string} */
function mergePaths(base, reference) {
  return reference.startsWith('/')
    ? reference
    : base.slice(0, base.lastIndexOf('/') + 1) + reference;
}

/** @type {(target: Parts, source: Parts) => void} */
function copyQuery(target, { search, query }) {
  Object.assign(target, { search, query });
}

/**
 * A reference with another scheme replaces the base. If it needs a host and has none, its first
 * segment is taken for one.
 * @type {(result: Parts, reference: Parts) => void}
 */
function changeScheme(result, reference) {
  const { slashes } = result;
  Object.assign(result, reference);
  if (!isHierarchical(reference.protocol)) return;
  result.slashes = slashes || reference.slashes;
  if (!reference.host && reference.protocol !== 'file:') {
    const [, host, path] = /^\/*([^/]*)(.*)$/s.exec(reference.pathname ?? '') ?? [];
    result.host = host;
    result.hostname = host;
    result.pathname = path || '/';
  }
  result.host ??= '';
  result.hostname ||= result.host;
}

/** @type {(result: Parts, reference: Parts) => void} */
function resolveInHierarchy(result, reference) {
  if (typeof reference.host === 'string') {
    if (reference.host !== result.host) result.auth = null;
    const { host, hostname, port } = reference;
    Object.assign(result, { host, hostname, port });
  }
  if (reference.host || reference.pathname) {
    const path = mergePaths(
      reference.host ? '' : (result.pathname ?? ''),
      reference.pathname ?? '',
    );
    result.pathname =
      removeDots(result.host && path && !path.startsWith('/') ? `/${path}` : path) || null;
  } else if (reference.search === null) {
    result.pathname &&= removeDots(result.pathname);
    return;
  }
  copyQuery(result, reference);
}

/**
 * In a scheme such as mailto:, the host is no more than the first segment of the path.
 * @type {(result: Parts, reference: Parts) => void}
 */
function resolveInOpaquePath(result, reference) {
  /** @param {Parts} parts */
  const wholePath = ({ host, pathname }) =>
    host && pathname && !pathname.startsWith('/')
      ? `${host}/${pathname}`
      : (host ?? '') + (pathname ?? '');

  const referencePath = wholePath(reference);
  if (referencePath === '') {
    if (reference.search !== null) copyQuery(result, reference);
    return;
  }
  const keepsHost = result.slashes && !reference.host && referencePath.startsWith('/');
  const basePath = result.slashes && !result.pathname ? `${wholePath(result)}/` : wholePath(result);
  const merged = reference.host ? referencePath : mergePaths(basePath, referencePath);
  const path = removeDots(keepsHost ? `${result.host}${referencePath}` : merged).replace(
    /^(\.\.\/)+/,
    '',
  );
  const [, auth, host, pathname] = /^(?:([^/@]+)@)?([^/]*)(.*)$/s.exec(path) ?? [];
  Object.assign(result, { host, hostname: host, port: null, pathname: pathname || null });
  result.auth = auth ?? (reference.host ? null : result.auth);
  copyQuery(result, reference);
}

/**
 * Turns `result`, a copy of the base, into what the reference leads to. It leaves `href` alone.
 * @type {(result: Parts, reference: Parts) => void}
 */
export function resolveInto(result, reference) {
  result.hash = reference.hash;
  if (reference.href === '') return;

  if (reference.slashes && !reference.protocol) {
    Object.assign(result, reference, { protocol: result.protocol });
    if (result.hostname && isHierarchical(result.protocol)) result.pathname ||= '/';
  } else if (reference.protocol && reference.protocol !== result.protocol) {
    changeScheme(result, reference);
  } else {
    const isOpaque = result.protocol && !isHierarchical(result.protocol);
    (isOpaque ? resolveInOpaquePath : resolveInHierarchy)(result, reference);
    result.auth = reference.auth || result.auth;
    result.slashes ||= reference.slashes;
  }
  result.path = (result.pathname ?? '') + (result.search ?? '') || null;
}
