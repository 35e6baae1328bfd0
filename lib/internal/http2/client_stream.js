import { clientChannels } from './shared.js';
import { Http2Stream } from './stream.js';

/** @import { Callback } from './stream_core.js' */

const { bodyChunkSent, bodySent } = clientChannels;

export class ClientHttp2Stream extends Http2Stream {
  /** @type {(data: string | Uint8Array, encoding: string, callback: Callback) => void} */
  _write(data, encoding, callback) {
    super._write(data, encoding, callback);
    if (bodyChunkSent.hasSubscribers)
      bodyChunkSent.publish({ stream: this, writev: false, data, encoding });
  }

  /** @type {(writes: any, callback: Callback) => void} */
  _writev(writes, callback) {
    super._writev(writes, callback);
    if (!bodyChunkSent.hasSubscribers) return;
    const data = writes.allBuffers ? writes.map((/** @type {any} */ { chunk }) => chunk) : writes;
    bodyChunkSent.publish({ stream: this, writev: true, data, encoding: '' });
  }

  /** @param {Callback} callback */
  _final(callback) {
    super._final(callback);
    if (bodySent.hasSubscribers) bodySent.publish({ stream: this });
  }
}
