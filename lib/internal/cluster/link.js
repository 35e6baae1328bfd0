/** @typedef {(message: any, handle: any) => void} Handler */

const COMMAND = 'NODE_CLUSTER';

/** Requests and their answers between a primary and one worker, over the process's channel. */
export class Link {
  #peer;
  #lastRequest = 0;
  /** @type {Map<number, Handler>} */
  #awaited = new Map();

  /**
   * @param {any} peer A ChildProcess, or `process`.
   * @param {Record<string, Handler>} handlers By the `act` of a message.
   */
  constructor(peer, handlers) {
    this.#peer = peer;
    /** @type {Handler} */
    const receive = (message, handle) => {
      if (message.cmd !== COMMAND) return;
      const onAnswer = this.#awaited.get(message.answers);
      if (this.#awaited.delete(message.answers)) onAnswer?.(message, handle);
      else if (Object.hasOwn(handlers, message.act)) handlers[message.act](message, handle);
    };
    peer.on('internalMessage', receive);
  }

  /**
   * Returns false if the other side has gone.
   * @type {(message: object, handle?: unknown, onAnswer?: Handler) => boolean}
   */
  send(message, handle, onAnswer) {
    if (!this.#peer.connected) return false;
    const request = ++this.#lastRequest;
    if (onAnswer) this.#awaited.set(request, onAnswer);
    this.#peer.send({ cmd: COMMAND, request, ...message }, handle, { swallowErrors: true });
    return true;
  }

  /** @type {(question: { request: number }, message?: object, handle?: unknown) => void} */
  answer({ request }, message, handle) {
    this.send({ answers: request, ...message }, handle);
  }
}
