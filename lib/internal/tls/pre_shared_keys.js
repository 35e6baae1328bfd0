// The `pskCallback` option.

import { Buffer } from '../buffer/globals.js';
import { codedError, invalidArgValue } from '../errors.js';
import { validateBuffer, validateFunction, validateObject, validateString } from '../validators.js';

/** @type {(psk: unknown, longest: number) => ArrayBufferView} */
function checkedKey(psk, longest) {
  validateBuffer(psk, 'psk');
  if (psk.byteLength <= longest) return psk;
  throw invalidArgValue('psk', psk, `Pre-shared key exceeds ${longest} bytes`);
}

/** @param {import('./state.js').TlsSocket} socket */
export function usePreSharedKeys(socket) {
  const { pskCallback, pskIdentityHint, isServer } = socket._tlsOptions;
  validateFunction(pskCallback, 'pskCallback');
  if (pskIdentityHint) validateString(pskIdentityHint, 'options.pskIdentityHint');

  /** @type {(name: string | undefined, longestKey: number, longestIdentity: number) => unknown} */
  const findKey = (name, longestKey, longestIdentity) => {
    const found = isServer ? pskCallback(socket, name) : pskCallback(name ?? null);
    if (found === undefined || found === null) return undefined;
    if (isServer)
      return { psk: checkedKey(ArrayBuffer.isView(found) ? found : found.psk, longestKey) };
    validateObject(found, 'ret');
    const { psk, identity } = found;
    validateString(identity, 'identity');
    if (Buffer.byteLength(identity) > longestIdentity) {
      throw invalidArgValue('identity', identity, `PSK identity exceeds ${longestIdentity} bytes`);
    }
    return { psk: checkedKey(psk, longestKey), identity };
  };
  /** @type {typeof findKey} */
  const findOrFail = (...question) => {
    try {
      return findKey(...question);
    } catch (error) {
      socket.destroy(error);
      return undefined;
    }
  };
  if (socket._handle.usePreSharedKeys(findOrFail, pskIdentityHint || undefined)) return;
  const message = 'Failed to set PSK identity hint';
  socket.destroy(codedError(Error, 'ERR_TLS_PSK_SET_IDENTITY_HINT_FAILED', message));
}
