import * as runtime from 'native:runtime';
import { clearTimeout, setTimeout } from '../loop/timers.js';
import { transportOf } from './socket_state.js';

/**
 * Emits 'timeout' on a socket that has been idle. Reads and writes leave the timer alone: it asks
 * the handle when it fires, and goes back to sleep if there has been traffic.
 */
export class IdleTimer {
  #socket;
  #limit = 0;
  #activeAt = 0;
  #reportedFor = -1;
  #unsent = 0;
  #dueAt = 0;
  /** @type {import('../loop/timers.js').Timeout | undefined} */
  #timer;

  /** @param {import('./socket_state.js').Socket} socket */
  constructor(socket) {
    this.#socket = socket;
  }

  /** @param {number} limit In milliseconds; zero for none. */
  start(limit) {
    this.#limit = limit;
    if (limit === 0) return;
    this.#reportedFor = -1;
    this.#activeAt = runtime.loopTime();
    if (this.#timer !== undefined && this.#dueAt <= this.#activeAt + limit) return;
    this.#sleep(this.#activeAt, limit);
  }

  restart() {
    this.start(this.#limit);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** @type {(now: number, delay: number) => void} */
  #sleep(now, delay) {
    this.stop();
    this.#dueAt = now + delay;
    this.#timer = setTimeout(() => this.#check(), delay).unref();
  }

  #check() {
    this.#timer = undefined;
    if (this.#limit === 0) return;
    const handle = this.#socket._handle;
    const now = runtime.loopTime();
    const unsent = transportOf(this.#socket)?.unsentBytes() ?? 0;
    if (unsent > 0 && unsent !== this.#unsent) this.#activeAt = now;
    this.#unsent = unsent;

    const activeAt = Math.max(this.#activeAt, handle?.lastActive() ?? 0);
    if (now - activeAt < this.#limit) return this.#sleep(now, activeAt + this.#limit - now);
    if (handle) this.#sleep(now, this.#limit);
    if (activeAt === this.#reportedFor) return;
    this.#reportedFor = activeAt;
    this.#socket._onTimeout();
  }
}
