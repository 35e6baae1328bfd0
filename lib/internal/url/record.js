import * as native from 'native:url';

/** The parts that can be set, numbered as in src/bindings/url/url_binding.cc. */
export const Part = Object.freeze({
  protocol: 0,
  username: 1,
  password: 2,
  host: 3,
  hostname: 4,
  port: 5,
  pathname: 6,
  search: 7,
  hash: 8,
});

export const ABSENT = -1;

const offsetMemory = new ArrayBuffer(8 * Int32Array.BYTES_PER_ELEMENT);
const offsets = new Int32Array(offsetMemory);

/**
 * @param {string} input
 * @param {string} [base]
 */
export function invalidUrl(input, base) {
  const properties = base === undefined ? { input } : { input, base };
  return Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL' }, properties);
}

/** A parsed URL: its text, and where its parts are in that. */
export class UrlRecord {
  href = '';
  protocolEnd = 0;
  usernameEnd = 0;
  /** At the "@" if there are credentials. */
  hostStart = 0;
  hostEnd = 0;
  port = ABSENT;
  pathStart = 0;
  searchStart = ABSENT;
  hashStart = ABSENT;

  /**
   * Parameters that have changed since `href` was made. They are written into it only when it is
   * next needed, so that a run of changes costs one pass.
   * @type {(() => string) | undefined}
   */
  pendingSearch = undefined;

  /**
   * Returns false, and changes nothing, if the input is no URL.
   * @param {string} input
   * @param {string} [base]
   */
  parse(input, base) {
    return this.#adopt(native.parse(offsetMemory, input, base));
  }

  /**
   * @param {number} part
   * @param {string} value
   */
  update(part, value) {
    if (part !== Part.search) this.settle();
    this.#adopt(native.update(offsetMemory, this.href, part, value));
  }

  settle() {
    if (this.pendingSearch !== undefined) this.#setFormQuery(this.pendingSearch());
    return this;
  }

  /** @param {string} query In form encoding, which leaves nothing for the parser to escape. */
  #setFormQuery(query) {
    if (query === '') return this.update(Part.search, query);
    const { href, searchEnd } = this;
    if (this.searchStart === ABSENT) this.searchStart = searchEnd;
    this.href = `${href.slice(0, this.searchStart)}?${query}${href.slice(searchEnd)}`;
    if (this.hashStart !== ABSENT) this.hashStart = this.searchStart + 1 + query.length;
    this.pendingSearch = undefined;
  }

  get hostname() {
    const { href, hostStart } = this;
    return href.slice(href[hostStart] === '@' ? hostStart + 1 : hostStart, this.hostEnd);
  }

  get searchEnd() {
    return this.hashStart === ABSENT ? this.href.length : this.hashStart;
  }

  /** @param {string | undefined} href */
  #adopt(href) {
    if (href === undefined) return false;
    this.href = href;
    this.protocolEnd = offsets[0];
    this.usernameEnd = offsets[1];
    this.hostStart = offsets[2];
    this.hostEnd = offsets[3];
    this.port = offsets[4];
    this.pathStart = offsets[5];
    this.searchStart = offsets[6];
    this.hashStart = offsets[7];
    this.pendingSearch = undefined;
    return true;
  }
}
