// What the listener of a native port is called for.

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
