// What the parts of node:http2 share.

import diagnostics from '../../diagnostics_channel.js';
import { process } from '../process/object.js';

/** On a session or a stream: its `SessionCore` or `StreamCore`. */
export const kCore = Symbol('core');

/** @param {string} side */
function channelsOf(side) {
  const [created, start, error, finish, close, bodyChunkSent, bodySent] = [
    'created',
    'start',
    'error',
    'finish',
    'close',
    'bodyChunkSent',
    'bodySent',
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
