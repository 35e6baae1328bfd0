import * as runtime from 'native:runtime';
import { defineLazyProperty } from './internal/lazy_property.js';
import defer * as terminals from './internal/tty/streams.js';

/** @param {any} fd */
function isatty(fd) {
  return Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31 && runtime.isTerminal(fd);
}

// Most programs ask only `isatty`, and so load no stream.
/** @type {Record<string, any>} */
const tty = { isatty };
defineLazyProperty(tty, 'ReadStream', () => terminals.ReadStream);
defineLazyProperty(tty, 'WriteStream', () => terminals.WriteStream);

export default tty;
