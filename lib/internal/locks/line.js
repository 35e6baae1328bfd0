// Connects a thread with the table of locks: the main thread directly, and a worker by a port.

import defer * as messaging from 'native:messaging';
import { MESSAGE } from '../messaging/port_events.js';
import { process } from '../process/object.js';
import { Control, thread } from '../worker/thread.js';
import { Client } from './table.js';

/** @import { Port } from 'native:messaging' */
/** @import { Answer, Question } from './table.js' */

/** @type {Set<Port>} Those by which the answer that this thread waits for may come about. */
const ports = new Set();
let isWaiting = false;

/** @param {number} threadId */
const clientIdOf = (threadId) => `node-${process.pid}-${threadId}`;

/** @type {(port: Port, onMessage: (message: any) => void, onClose?: () => void) => void} */
function attend(port, onMessage, onClose) {
  ports.add(port);
  port.listen((event, message) => {
    if (event === MESSAGE) return onMessage(message);
    ports.delete(port);
    onClose?.();
  });
  port.setStarted(true);
  port.setReferenced(isWaiting);
}

/** @param {boolean} waits Whether this thread has to stay alive for an answer. */
export function setWaiting(waits) {
  isWaiting = waits;
  for (const port of ports) port.setReferenced(waits);
}

/**
 * Passes a worker's port up to the main thread, which serves it until it closes.
 * @type {(port: Port, threadId: number) => void}
 */
export function admit(port, threadId) {
  if (thread.controlPort) {
    thread.controlPort.post([Control.LOCKS, port, threadId]);
    return;
  }
  const client = new Client(clientIdOf(threadId), (id, answer) => port.post([id, answer]));
  attend(
    port,
    (question) => client.ask(question),
    () => client.leave(),
  );
}

/** @type {(onAnswer: (id: number, answer: Answer) => void) => (question: Question) => void} */
export function connect(onAnswer) {
  if (thread.isMain) {
    const client = new Client(clientIdOf(thread.id), onAnswer);
    return (question) => client.ask(question);
  }
  const [own, other] = messaging.createChannel();
  attend(own, ([id, answer]) => onAnswer(id, answer));
  admit(other, thread.id);
  return (question) => own.post(question);
}
