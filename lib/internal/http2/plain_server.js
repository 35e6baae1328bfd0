import net from '../../net.js';
import { http2ServerOver, serveSession } from './server.js';

/** @type {(this: object, socket: object) => void} */
function onConnection(socket) {
  serveSession(this, socket);
}

export class Http2Server extends http2ServerOver(net.Server) {
  /**
   * @param {Record<string, any>} options
   * @param {unknown} onRequest
   */
  constructor(options, onRequest) {
    super(options, onConnection, onRequest);
  }
}
