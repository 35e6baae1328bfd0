import crypto from '../../crypto.js';
import { getHeader, listFromBlock, STRIDE } from '../fetch/header_list.js';
import { UPGRADE } from '../http/head_flags.js';
import { Link } from '../http/link.js';

/** @import { HeaderList } from '../fetch/header_list.js' */
/** @import { Socket } from '../http/link.js' */
/** @import { URL } from '../url/globals.js' */
/** @typedef {{ url: URL, protocols: string[], headers: HeaderList }} Offer */
/** @typedef {{ protocol: string, extensions: string, rest: Uint8Array }} Agreement */

/** From RFC 6455, section 1.3. */
const ACCEPT_SUFFIX = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';
const DEFLATE =
  /^permessage-deflate(?:\s*;\s*(?:server|client)_(?:no_context_takeover|max_window_bits="?\d+"?))*$/;

/** Asks a server to speak WebSocket, and leaves the socket once it has answered. */
export class Handshake extends Link {
  #key = crypto.randomBytes(16).toString('base64');
  #protocols;
  #settle;

  /**
   * @param {Socket} socket
   * @param {Offer} offer
   * @param {(outcome: Error | Agreement) => void} settle
   */
  constructor(socket, { url, protocols, headers }, settle) {
    super(socket, false, {});
    this.#protocols = protocols;
    this.#settle = settle;
    this.listen('close', () =>
      this.onParseError(new Error('The server closed the connection during the handshake')),
    );

    const lines = [
      `GET ${url.pathname}${url.search} HTTP/1.1`,
      `host: ${url.host}`,
      'connection: upgrade',
      'upgrade: websocket',
      `sec-websocket-key: ${this.#key}`,
      'sec-websocket-version: 13',
      'sec-websocket-extensions: permessage-deflate; client_max_window_bits',
    ];
    if (protocols.length > 0) lines.push(`sec-websocket-protocol: ${protocols.join(', ')}`);
    if (getHeader(headers, 'user-agent') === null) lines.push('user-agent: node');
    for (let index = 0; index < headers.length; index += STRIDE)
      lines.push(`${headers[index + 1]}: ${headers[index + 2]}`);
    socket.write(`${lines.join('\r\n')}\r\n\r\n`, 'latin1');
  }

  /** @type {(status: number, reason: string, fields: string, flags: number) => void} */
  onHead(status, _reason, fields, flags) {
    if (status < 200 && status !== 101) return;
    const list = listFromBlock(fields);
    const protocol = getHeader(list, 'sec-websocket-protocol') ?? '';
    const extensions = getHeader(list, 'sec-websocket-extensions') ?? '';
    const accept = crypto
      .createHash('sha1')
      .update(this.#key + ACCEPT_SUFFIX)
      .digest('base64');

    let fault;
    if (status !== 101) fault = `answered with status ${status}`;
    else if (!(flags & UPGRADE) || getHeader(list, 'upgrade')?.toLowerCase() !== 'websocket')
      fault = 'did not upgrade';
    else if (getHeader(list, 'sec-websocket-accept') !== accept)
      fault = 'sent a wrong Sec-WebSocket-Accept';
    else if (extensions !== '' && !DEFLATE.test(extensions))
      fault = 'chose an extension that was not offered';
    else if (this.#protocols.length > 0 ? !this.#protocols.includes(protocol) : protocol !== '') {
      fault = 'chose none of the offered protocols';
    }
    if (fault === undefined) this.#settle({ protocol, extensions, rest: this.handOver() });
    else this.onParseError(new Error(`The server ${fault}`));
  }

  /** @param {Error} error */
  onParseError(error) {
    this.stop();
    this.#settle(error);
  }
}
