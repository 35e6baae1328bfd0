// --disable-proto

import { codedError } from '../errors.js';
import { flagValue } from '../flags.js';

function refuse() {
  const message = 'The `Object.prototype.__proto__` accessor has been disabled';
  throw codedError(Error, 'ERR_PROTO_ACCESS', message);
}

/** @param {object} global Of a context in which no code has run yet. */
export function restrictProtoIn(global) {
  const mode = flagValue('--disable-proto');
  if (mode === undefined) return;
  let root = global;
  while (Object.getPrototypeOf(root) !== null) root = Object.getPrototypeOf(root);
  if (mode === 'delete') Reflect.deleteProperty(root, '__proto__');
  else Object.defineProperty(root, '__proto__', { get: refuse, set: refuse });
}
