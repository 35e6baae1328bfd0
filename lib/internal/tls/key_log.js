// --tls-keylog.

import fs from '../../fs.js';
import { process } from '../process/object.js';

let hasWarned = false;

/** @type {(socket: import('./state.js').TlsSocket, path: string) => void} */
export function logKeys(socket, path) {
  if (!hasWarned) {
    process.emitWarning(
      `Using --tls-keylog makes TLS connections insecure by writing secret key material to file ${path}`,
    );
  }
  hasWarned = true;
  socket.on('keylog', (/** @type {Uint8Array} */ line) =>
    fs.appendFileSync(path, line, { mode: 0o600 }),
  );
}
