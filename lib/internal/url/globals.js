import * as native from 'native:url';
import defer * as objectUrls from '../blob/object_urls.js';
import { missingArgs } from '../errors.js';
import { kCustomInspect } from '../symbols.js';
import { defineInterface, inspectFields } from '../web_interface.js';
import { ABSENT, invalidUrl, Part, UrlRecord } from './record.js';
import { followUrl, URLSearchParams } from './search_params.js';

export { URLSearchParams };

const SCHEMES_WITH_ORIGIN = ['http:', 'https:', 'ws:', 'wss:', 'ftp:'];

/** @param {unknown} base */
const optionalText = (base) => (base === undefined ? undefined : `${base}`);

/** @param {UrlRecord} record */
const protocolOf = ({ href, protocolEnd }) => href.slice(0, protocolEnd);

/** @param {UrlRecord} record */
const hostOf = ({ hostname, port }) => (port === ABSENT ? hostname : `${hostname}:${port}`);

/** @param {UrlRecord} record */
function pathOf(record) {
  const { href, pathStart, searchStart } = record;
  return href.slice(pathStart, searchStart === ABSENT ? record.searchEnd : searchStart);
}

/** @type {(record: UrlRecord) => string} */
function originOf(record) {
  const protocol = protocolOf(record);
  if (SCHEMES_WITH_ORIGIN.includes(protocol)) return `${protocol}//${hostOf(record)}`;
  const inner = new UrlRecord();
  const wrapsWebUrl =
    protocol === 'blob:' && inner.parse(pathOf(record)) && /^https?:/.test(inner.href);
  return wrapsWebUrl ? originOf(inner) : 'null';
}

export class URL {
  /** @type {UrlRecord} */
  #record;

  /** @type {URLSearchParams | undefined} */
  #searchParams;

  /**
   * @param {unknown} url
   * @param {unknown} [base]
   */
  constructor(url, base = undefined) {
    if (arguments.length === 0) throw missingArgs('url');
    if (url instanceof UrlRecord) {
      this.#record = url;
      return;
    }
    const input = `${url}`;
    const baseText = optionalText(base);
    this.#record = new UrlRecord();
    if (!this.#record.parse(input, baseText)) throw invalidUrl(input, baseText);
  }

  /** @type {(url: unknown, base?: unknown) => URL | null} */
  static parse(url, base = undefined) {
    if (arguments.length === 0) throw missingArgs('url');
    const record = new UrlRecord();
    return record.parse(`${url}`, optionalText(base)) ? new URL(record) : null;
  }

  /** @type {(url: unknown, base?: unknown) => boolean} */
  static canParse(url, base = undefined) {
    if (arguments.length === 0) throw missingArgs('url');
    return native.canParse(`${url}`, optionalText(base));
  }

  /** @param {unknown} blob */
  static createObjectURL(blob) {
    return objectUrls.createObjectURL(blob);
  }

  /** @param {unknown} url */
  static revokeObjectURL(url) {
    if (arguments.length === 0) throw missingArgs('url');
    objectUrls.revokeObjectURL(`${url}`);
  }

  toString() {
    return this.#settled().href;
  }

  get href() {
    return this.#settled().href;
  }

  set href(value) {
    const input = `${value}`;
    if (!this.#record.parse(input)) throw invalidUrl(input);
    this.#refreshSearchParams();
  }

  get origin() {
    return originOf(this.#record);
  }

  get protocol() {
    return protocolOf(this.#record);
  }

  set protocol(value) {
    this.#record.update(Part.protocol, `${value}`);
  }

  get username() {
    const { href, protocolEnd, usernameEnd } = this.#record;
    return href.slice(protocolEnd + '//'.length, usernameEnd);
  }

  set username(value) {
    this.#record.update(Part.username, `${value}`);
  }

  get password() {
    const { href, usernameEnd, hostStart } = this.#record;
    return href.slice(usernameEnd + ':'.length, hostStart);
  }

  set password(value) {
    this.#record.update(Part.password, `${value}`);
  }

  get host() {
    return hostOf(this.#record);
  }

  set host(value) {
    this.#record.update(Part.host, `${value}`);
  }

  get hostname() {
    return this.#record.hostname;
  }

  set hostname(value) {
    this.#record.update(Part.hostname, `${value}`);
  }

  get port() {
    const { port } = this.#record;
    return port === ABSENT ? '' : `${port}`;
  }

  set port(value) {
    this.#record.update(Part.port, `${value}`);
  }

  get pathname() {
    return pathOf(this.#record);
  }

  set pathname(value) {
    this.#record.update(Part.pathname, `${value}`);
  }

  get search() {
    const { href, searchStart, searchEnd } = this.#settled();
    return searchStart === ABSENT || searchEnd - searchStart === 1
      ? ''
      : href.slice(searchStart, searchEnd);
  }

  set search(value) {
    this.#record.update(Part.search, `${value}`);
    this.#refreshSearchParams();
  }

  get searchParams() {
    if (this.#searchParams === undefined) {
      this.#searchParams = new URLSearchParams();
      this.#refreshSearchParams();
    }
    return this.#searchParams;
  }

  get hash() {
    const { href, hashStart } = this.#record;
    return hashStart === ABSENT || href.length - hashStart === 1 ? '' : href.slice(hashStart);
  }

  set hash(value) {
    this.#record.update(Part.hash, `${value}`);
  }

  toJSON() {
    return this.#settled().href;
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    const names = Object.keys(URL.prototype).filter((name) => !name.startsWith('to'));
    const fields = Object.fromEntries(names.map((name) => [name, Reflect.get(this, name)]));
    return inspectFields(this, fields, depth, options);
  }

  #settled() {
    return this.#record.settle();
  }

  #refreshSearchParams() {
    if (this.#searchParams !== undefined) followUrl(this.#searchParams, this.#record);
  }
}
defineInterface(URL);
for (const name of ['parse', 'canParse', 'createObjectURL', 'revokeObjectURL']) {
  Object.defineProperty(URL, name, { enumerable: true });
}
