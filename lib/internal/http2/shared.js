// What the parts of node:http2 share.

import diagnostics from '../../diagnostics_channel.js';
import { process } from '../process/object.js';

/** On a session or a stream: its `SessionCore` or `StreamCore`. */
export const kCore = Symbol('core');

/** What follows a stream's headers, numbered as in src/bindings/http2/protocol.h. */
export const NO_BODY = 0;

/** @type {(options: { endStream?: unknown, waitForTrailers?: unknown }) => number} */
export const bodyFor = ({ endStream, waitForTrailers }) => (endStream ? NO_BODY : waitForTrailers ? 2 : 1);

/** @param {string} side */
function channelsOf(side) {
  const [created, start, error, finish, close, bodyChunkSent, bodySent] = [
    'created', 'start', 'error', 'finish', 'close', 'bodyChunkSent', 'bodySent',
  ].map((name) => diagnostics.channel(`http2.${side}.stream.${name}`));
  return { created, start, error, finish, close, bodyChunkSent, bodySent };
}

export const clientChannels = channelsOf('client');
export const serverChannels = channelsOf('server');

/** @type {Set<string>} */
const warned = new Set();

/** @type {(message: string, type: string, code?: string) => void} */
export function warnOnce(message, type, code) {
  if (warned.has(message)) return;
  warned.add(message);
  process.emitWarning(message, type, code);
}
