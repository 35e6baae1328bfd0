// postMessageToThread. Threads form a tree, and a request climbs it until its target is below.

import * as native from 'native:messaging';
import { codedError } from '../errors.js';
import { clearTimeout, setTimeout } from '../loop/timers.js';
import { checkTransfers } from '../messaging/transfer_list.js';
import { MESSAGE } from '../messaging/port_events.js';
import { process } from '../process/object.js';
import { validateNumber } from '../validators.js';
import { children } from './children.js';
import { Control, thread } from './thread.js';

/** @typedef {import('native:messaging').Port} Port */

/**
 * Asks a thread to take the message that waits in `line`, and to answer through it.
 * @typedef {{ from: number, to: number, line: Port, deadline: number }} Request
 */

const DELIVERED = 0;
const NO_LISTENER = 1;
const LISTENER_THREW = 2;
const UNKNOWN_THREAD = 3;

/** @param {Request} request */
function deliver({ from, line, deadline }) {
  if (Date.now() > deadline) return undefined;
  try {
    return process.emit('workerMessage', line.receive()?.[0], from) ? DELIVERED : NO_LISTENER;
  } catch {
    return LISTENER_THREW;
  }
}

/**
 * @param {Request} request
 * @param {Port} [cameFrom]
 */
export function route(request, cameFrom) {
  if (request.to === thread.id) {
    const outcome = deliver(request);
    if (outcome !== undefined) request.line.post(outcome);
    return request.line.close();
  }
  const child = [...children].find(([, descendants]) => descendants.has(request.to))?.[0];
  const next = child ?? thread.controlPort;
  if (next !== undefined && next !== cameFrom && next.isOpen()) {
    next.post([Control.ROUTED, request]);
  } else {
    request.line.post(UNKNOWN_THREAD);
    request.line.close();
  }
}

/** @param {unknown} outcome */
function errorFor(outcome) {
  if (outcome === LISTENER_THREW) {
    const message = 'The destination thread threw an error while processing the message';
    return codedError(Error, 'ERR_WORKER_MESSAGING_ERRORED', message);
  }
  const message = 'Cannot find the destination thread or listener';
  return codedError(Error, 'ERR_WORKER_MESSAGING_FAILED', message);
}

/**
 * @param {number} threadId
 * @param {unknown} value
 * @param {object[] | number} [transferList]
 * @param {number} [timeout]
 */
export async function postMessageToThread(threadId, value, transferList, timeout) {
  if (typeof transferList === 'number')
    return postMessageToThread(threadId, value, [], transferList);
  if (timeout !== undefined) validateNumber(timeout, 'timeout', 0);
  if (threadId === thread.id) {
    const message = 'Cannot sent a message to the same thread';
    throw codedError(Error, 'ERR_WORKER_MESSAGING_SAME_THREAD', message);
  }

  const [own, line] = native.createChannel();
  const { promise, resolve, reject } = Promise.withResolvers();
  const expire = () =>
    reject(
      codedError(
        Error,
        'ERR_WORKER_MESSAGING_TIMEOUT',
        'Sending a message to another thread timed out',
      ),
    );
  const deadline = Date.now() + (timeout ?? Number.POSITIVE_INFINITY);
  const timer = timeout === undefined ? undefined : setTimeout(expire, timeout);
  try {
    own.post(value, checkTransfers(transferList ?? []));
    own.listen((event, outcome) => {
      if (event === MESSAGE && outcome === DELIVERED) resolve(undefined);
      else if (event !== MESSAGE && Date.now() > deadline) expire();
      else reject(errorFor(outcome));
    });
    own.setStarted(true);
    own.setReferenced(true);
    route({ from: thread.id, to: threadId, line, deadline });
    await promise;
  } finally {
    clearTimeout(timer);
    own.close();
    line.close();
  }
}
