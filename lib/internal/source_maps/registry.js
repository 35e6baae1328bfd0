// The source maps of the code that has run, and their use in stack traces and error reports. A map
// is only read when it is first needed.

import * as resolver from 'native:resolver';
import defer * as buffers from '../buffer/globals.js';
import { withoutByteOrderMark } from '../modules/formats.js';
import { setPositionMapper } from '../process/error_report.js';
import { setCallSiteFormatter } from '../stack_trace.js';
import defer * as urls from '../url/globals.js';
import defer * as maps from './source_map.js';

/** @import { SourceMap, Entry } from './source_map.js' */
/** @import { SourcePosition } from 'native:runtime' */
/** @typedef {{ load: (() => SourceMap) | undefined, map?: SourceMap, isOwn: boolean }} Record */

const MARKER = 'sourceMappingURL=';
const COMMENT = /\/[/*][#@] sourceMappingURL=([^\s*]+)/y;

/** @type {Map<string, Record>} By URL. */
const records = new Map();
let usesCommentMaps = false;

/** @param {string} name */
const toUrl = (name) => (name.startsWith('/') ? resolver.pathToUrl(name) : name);
/** @param {string} url */
const toName = (url) => (url.startsWith('file:///') ? resolver.urlToPath(url) : url);

/** @type {(name: string, record: Record) => void} */
function add(name, record) {
  records.set(toUrl(name), record);
  setCallSiteFormatter(formatSite);
  setPositionMapper(mapPosition);
}

/**
 * Whether stack traces follow the maps that comments name.
 * @param {boolean} isOn
 */
export function useCommentMaps(isOn) {
  usesCommentMaps = isOn;
}

/**
 * Adds the map of a file that devir has translated itself. It always applies.
 * @type {(name: string, json: string, original: string) => void}
 */
export function addTranslation(name, json, original) {
  const load = () =>
    new maps.SourceMap({ ...JSON.parse(json), sources: [toUrl(name)], sourcesContent: [original] });
  add(name, { load, isOwn: true });
}

/**
 * Adds the map that the last `sourceMappingURL` comment of a source names, if there is one.
 * @type {(source: string, name: string) => void}
 */
export function addFromComment(source, name) {
  COMMENT.lastIndex = Math.max(0, source.lastIndexOf(MARKER) - '//# '.length);
  const reference = COMMENT.exec(source)?.[1];
  if (reference === undefined || records.get(toUrl(name))?.isOwn) return;
  const load = () => {
    const lineLengths = source.split(/[\n\u2028\u2029]/).map((line) => line.length);
    return new maps.SourceMap(readPayload(reference, toUrl(name)), { lineLengths });
  };
  add(name, { load, isOwn: false });
}

/** @type {(reference: string, owner: string) => object} */
function readPayload(reference, owner) {
  const inline = /^data:application\/json[^,]*?(;base64)?,(.*)/.exec(reference);
  const url = inline ? owner : new urls.URL(reference, owner).href;
  let json;
  if (inline === null) json = resolver.readSource(resolver.urlToPath(url));
  else if (inline[1]) json = buffers.Buffer.from(inline[2], 'base64').toString();
  else json = decodeURIComponent(inline[2]);
  return withAbsoluteSources(JSON.parse(withoutByteOrderMark(json)), url);
}

/** @type {(payload: any, base: string) => object} */
function withAbsoluteSources(payload, base) {
  for (const section of payload.sections ?? []) withAbsoluteSources(section.map, base);
  const root = payload.sourceRoot ? payload.sourceRoot.replace(/\/?$/, '/') : '';
  payload.sources &&= payload.sources.map(
    (/** @type {string} */ source) => urls.URL.parse(toUrl(root + source), base)?.href ?? source,
  );
  payload.sourceRoot &&= '';
  return payload;
}

/** @param {string} name A path or URL. */
export function findSourceMap(name) {
  const record = typeof name === 'string' ? records.get(toUrl(name)) : undefined;
  if (record?.load) {
    const { load } = record;
    record.load = undefined;
    try {
      record.map = load();
    } catch {
      // Packages often ship without their maps. The generated positions are still right.
    }
  }
  return record?.map;
}

/**
 * @param {unknown} name
 * @param {number} line From 1.
 * @param {number} column From 0.
 */
function originOf(name, line, column) {
  if (typeof name !== 'string') return undefined;
  if (!usesCommentMaps && !records.get(toUrl(name))?.isOwn) return undefined;
  const entry = findSourceMap(name)?.findEntry(line - 1, column);
  return entry?.originalSource === undefined ? undefined : /** @type {Entry} */ (entry);
}

/** @param {any} site */
function formatSite(site) {
  const text = String(site);
  const [file, line, column] = [site.getFileName(), site.getLineNumber(), site.getColumnNumber()];
  const origin = originOf(file, line, column - 1);
  if (origin === undefined) return text;
  const place = `${toName(origin.originalSource)}:${origin.originalLine + 1}:${origin.originalColumn + 1}`;
  const mapped = text.replace(`${file}:${line}:${column}`, () => place);

  // A minifier records the function's own name where the function starts.
  const name = site.getFunctionName();
  const start = [site.getEnclosingLineNumber(), site.getEnclosingColumnNumber() - 1];
  const originalName = name && originOf(file, start[0], start[1])?.name;
  return originalName ? mapped.replace(`${name} (`, () => `${originalName} (`) : mapped;
}

/** @type {(position: SourcePosition) => SourcePosition} */
function mapPosition(position) {
  const origin = originOf(position.file, position.line, position.startColumn);
  if (origin === undefined) return position;
  const { sources, sourcesContent } = /** @type {SourceMap} */ (findSourceMap(position.file))
    .payload;
  const file = toName(origin.originalSource);
  try {
    const text =
      sourcesContent?.[sources.indexOf(origin.originalSource)] ?? resolver.readSource(file);
    const { originalLine: line, originalColumn: startColumn } = origin;
    const sourceLine = text.split(/\r?\n/)[line] ?? '';
    return { file, line: line + 1, sourceLine, startColumn, endColumn: startColumn + 1 };
  } catch {
    // The original is not at hand, so the generated line is the best there is.
    return position;
  }
}
