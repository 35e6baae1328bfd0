// The `cluster` object and its Worker class. One of the two sides adds the rest.

import { EventEmitter } from '../events/emitter.js';
import { isInstance } from '../net/is_instance.js';
import { inherit } from '../stream/side_state.js';

/** @type {any} */
export const Worker = /** @this {any} */ function Worker(/** @type {any} */ options) {
  if (!isInstance(this, Worker)) return new /** @type {any} */ (Worker)(options);
  EventEmitter.call(this);
  this.exitedAfterDisconnect = undefined;
  this.state = options?.state || 'none';
  this.id = options?.id | 0;
  if (!options?.process) return;
  this.process = options.process;
  for (const name of ['error', 'message']) {
    this.process.on(name, (/** @type {unknown[]} */ ...args) => this.emit(name, ...args));
  }
};
inherit(Worker, EventEmitter);

/** @type {Record<string, any> & ThisType<any>} */
const members = {
  /** @param {unknown[]} args */
  kill(...args) {
    this.destroy(...args);
  },
  /** @param {unknown[]} args */
  send(...args) {
    return this.process.send(...args);
  },
  isDead() {
    return (this.process.exitCode ?? this.process.signalCode ?? null) !== null;
  },
  isConnected() {
    return this.process.connected;
  },
};
Object.assign(Worker.prototype, members);

/** @type {any} */
export const cluster = Object.assign(new /** @type {any} */ (EventEmitter)(), {
  isWorker: false,
  isMaster: true,
  isPrimary: true,
  Worker,
});
