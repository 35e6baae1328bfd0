// What the users of native ports share. First, what a port calls its listener for.

export const MESSAGE = 0;
export const MESSAGE_ERROR = 1;
export const CLOSE = 2;

export const EVENT_NAMES = ['message', 'messageerror', 'close'];

/**
 * Gives `listener` the messages that wait at a port, at once.
 * @param {import('native:messaging').Port} port
 * @param {(event: number, value: any) => void} listener
 */
export function drain(port, listener) {
  for (let message = port.receive(); message !== undefined; message = port.receive()) {
    listener(MESSAGE, message[0]);
  }
}

/** The native port behind a MessagePort or a BroadcastChannel. */
export const kPort = Symbol('port');

/** On a transferable object: returns why it cannot be transferred at present, if that is so. */
export const kTransferObstacle = Symbol('transferObstacle');
