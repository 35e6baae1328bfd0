import { convertALPNProtocols } from './internal/tls/alpn.js';
import { getCACertificates, setDefaultCACertificates } from './internal/tls/authorities.js';
import { connect } from './internal/tls/connect.js';
import { tls } from './internal/tls/defaults.js';
import { checkServerIdentity } from './internal/tls/identity.js';
import { createSecureContext, SecureContext } from './internal/tls/secure_context.js';
import { Server } from './internal/tls/server.js';
import { TLSSocket } from './internal/tls/socket.js';

const EVERY_SUITE =
  'TLS_AES_256_GCM_SHA384:TLS_CHACHA20_POLY1305_SHA256:TLS_AES_128_GCM_SHA256:TLS_AES_128_CCM_SHA256:TLS_AES_128_CCM_8_SHA256';

/** @type {(options?: object, listener?: Function) => any} */
function createServer(options, listener) {
  return new Server(options, listener);
}

function getCiphers() {
  const { context } = new SecureContext();
  context.setCipherSuites(EVERY_SUITE);
  return context
    .cipherNames()
    .map((/** @type {string} */ name) => name.toLowerCase())
    .sort();
}

/** The OpenSSL that devir is built on has none. */
const getCertificateCompressionAlgorithms = () => [];

Object.assign(tls, {
  getCiphers,
  getCertificateCompressionAlgorithms,
  getCACertificates,
  setDefaultCACertificates,
  convertALPNProtocols,
  checkServerIdentity,
  createSecureContext,
  SecureContext,
  TLSSocket,
  Server,
  createServer,
  connect,
});
Object.defineProperty(tls, 'rootCertificates', {
  enumerable: true,
  get: () => getCACertificates('bundled'),
});

export default tls;
