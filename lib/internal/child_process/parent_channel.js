// The child's end of the channel that its parent has opened.

import * as native from 'native:net';
import defer * as cluster from '../cluster/worker_side.js';
import { adopt } from '../net/handles.js';
import { CHANNEL } from '../net/stream_events.js';
import { process } from '../process/object.js';
import { errnoError } from '../system_errors.js';
import { Channel } from './channel.js';

const AWAITED = ['message', 'disconnect'];

/**
 * Reads a variable that is meant for this process alone.
 * @param {string} name
 */
function takeVariable(name) {
  const value = process.env[name];
  delete process.env[name];
  return value;
}

/** For a process that has NODE_CHANNEL_FD set. */
export function setUpChannel() {
  const fd = Number.parseInt(takeVariable('NODE_CHANNEL_FD'), 10) | 0;
  const serialization = takeVariable('NODE_CHANNEL_SERIALIZATION_MODE') ?? 'json';
  const handle = adopt(CHANNEL, fd);
  if (typeof handle === 'number') throw errnoError(handle, 'open');
  if (fd > 2) native.keepFromChildren(fd);
  const channel = Channel.install(process, handle, serialization);

  // The channel keeps the process alive only while someone listens to it.
  channel.countInterest(0);
  process.on('newListener', (/** @type {string} */ name) => {
    if (AWAITED.includes(name)) channel.countInterest(1);
  });
  process.on('removeListener', (/** @type {string} */ name) => {
    if (AWAITED.includes(name)) channel.countInterest(-1);
  });

  const id = takeVariable('NODE_UNIQUE_ID');
  if (id !== undefined) cluster.becomeWorker(Number(id) | 0);
}
