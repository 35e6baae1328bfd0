import tls from './tls.js';

const { TLSSocket, Server, createServer, connect } = tls;

export default { TLSSocket, Server, createServer, connect };
