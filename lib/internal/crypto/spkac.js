// Certificate, which despite its name reads the signed public keys of HTML's <keygen>.

import defer * as keys from 'native:key';
import defer * as native from 'native:x509';
import { toData, toOutput } from './bytes.js';
import { SPKI } from './key_material.js';

/** @type {(spkac: unknown, encoding: unknown) => ReturnType<typeof native.readSpkac>} */
const read = (spkac, encoding) => native.readSpkac(toData(spkac, 'spkac', encoding));

/** @type {Record<string, (spkac: unknown, encoding?: unknown) => unknown>} */
const methods = {
  verifySpkac(spkac, encoding) {
    return read(spkac, encoding)?.isAuthentic ?? false;
  },

  exportPublicKey(spkac, encoding) {
    const request = read(spkac, encoding);
    return request ? toOutput(keys.encode(request.key, false, SPKI, true)) : '';
  },

  exportChallenge(spkac, encoding) {
    const request = read(spkac, encoding);
    return request ? toOutput(request.challenge) : '';
  },
};

/** @type {(this: unknown) => any} */
export function Certificate() {
  if (!(this instanceof Certificate)) return Object.create(Certificate.prototype);
}

Object.assign(Certificate, methods);
Object.assign(Certificate.prototype, methods);
