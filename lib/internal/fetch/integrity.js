// Subresource Integrity.

import crypto from '../../crypto.js';

const STRONGEST_FIRST = ['sha512', 'sha384', 'sha256'];

/** @type {(bytes: Uint8Array, metadata: string) => void} */
export function checkIntegrity(bytes, metadata) {
  const claims = [...metadata.matchAll(/(sha(?:256|384|512))-([\w+/-]*)/gi)];
  for (const algorithm of STRONGEST_FIRST) {
    const expected = claims.filter((claim) => claim[1].toLowerCase() === algorithm);
    if (expected.length === 0) continue;
    const actual = crypto.createHash(algorithm).update(bytes).digest('base64url');
    if (expected.some((claim) => claim[2].replaceAll('+', '-').replaceAll('/', '_') === actual))
      return;
    throw new Error('integrity mismatch');
  }
}
