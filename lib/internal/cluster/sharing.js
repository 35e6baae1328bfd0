// The primary's side of an address that workers share.

import * as native from 'native:net';
import defer * as path from '../../path.js';
import { setTimeout } from '../loop/timers.js';
import { adopt, bindTo } from '../net/handles.js';
import { PIPE, TCP } from '../net/stream_events.js';
import { Queue } from '../queue.js';

/** @typedef {import('native:net').Socket} Handle */
/** @typedef {import('./link.js').Link} Link */

/** Milliseconds before a worker that had no room is offered connections again. */
const REST = 10;

/**
 * A socket's path has room for few bytes.
 * @param {string | undefined} file
 */
function shortest(file) {
  if (!file?.startsWith('/')) return file;
  const relative = path.default.relative('', file);
  return relative.length < file.length ? relative : file;
}

/** @param {import('./role.js').Request} request */
function open(request) {
  const { udp, fd, address, port = 0, flags = 0 } = request;
  if (udp && fd !== undefined) return adopt(PIPE, fd);
  if (udp) return native.bindDatagram(address || (udp === 'udp6' ? '::' : '0.0.0.0'), port, flags);
  const handle = bindTo({ ...request, path: shortest(request.path) });
  if (typeof handle === 'number' || handle.type() !== TCP) return handle;
  // libuv holds back that an address is in use until the socket is next asked.
  const local = handle.localAddress();
  if (typeof local !== 'number') return handle;
  handle.close();
  return local;
}

/** Gives each worker the socket itself, and lets the kernel choose among them. */
export class SharedSocket {
  /** @type {Set<Link>} */
  members = new Set();
  /** @type {string | undefined} */
  ticketKeys;

  /** @param {Handle} handle */
  constructor(handle) {
    this.handle = handle;
  }

  /** @type {(link: Link, question: any) => void} */
  add(link, question) {
    this.members.add(link);
    link.answer(question, { ticketKeys: this.ticketKeys }, this.handle);
  }

  /**
   * Returns whether that was the last worker, and the socket has closed.
   * @param {Link} link
   */
  remove(link) {
    if (!this.members.delete(link) || this.members.size > 0) return false;
    this.handle.close();
    return true;
  }

  /**
   * The same for a worker that will answer no more.
   * @param {Link} link
   */
  forget(link) {
    return this.remove(link);
  }
}

/** Accepts connections, and deals them out to the workers in turn. */
class Dealer extends SharedSocket {
  #key;
  /** @type {Queue<Handle>} */
  #pending = new Queue();
  /**
   * The workers that wait for a connection, the longest first.
   * @type {Set<Link>}
   */
  #free = new Set();
  /**
   * The connections that workers have yet to answer for.
   * @type {Map<Link, Handle>}
   */
  #offered = new Map();

  /**
   * @param {Handle} handle
   * @param {string} key
   */
  constructor(handle, key) {
    super(handle);
    this.#key = key;
    handle.onEvent((_event, connection) => {
      if (typeof connection !== 'number') this.#pending.push(connection);
      this.#deal();
    });
  }

  /** @type {(link: Link, question: any) => void} */
  add(link, question) {
    this.members.add(link);
    link.answer(question, { ticketKeys: this.ticketKeys, address: this.handle.localAddress() });
    this.#release(link);
  }

  /** @param {Link} link */
  remove(link) {
    this.#free.delete(link);
    if (super.remove(link)) {
      for (const connection of [...this.#pending.takeAll(), ...this.#offered.values()])
        connection.close();
      return true;
    }
    return false;
  }

  /** @param {Link} link */
  forget(link) {
    // The worker may have read from it, so it cannot go to another.
    this.#offered.get(link)?.close();
    this.#offered.delete(link);
    return this.remove(link);
  }

  /** @param {Link} link */
  #release(link) {
    if (this.members.has(link)) this.#free.add(link);
    this.#deal();
  }

  #deal() {
    for (const link of this.#free) {
      if (this.#pending.length === 0) return;
      this.#free.delete(link);
      this.#offer(link, this.#pending.shift());
    }
  }

  /** @type {(link: Link, connection: Handle) => void} */
  #offer(link, connection) {
    const isSent = link.send({ act: 'connection', key: this.#key }, connection, ({ accepted }) => {
      this.#offered.delete(link);
      if (accepted || this.members.size === 0) connection.close();
      else this.#pending.push(connection);
      if (accepted) return this.#release(link);
      setTimeout(() => this.#release(link), REST).unref();
      this.#deal();
    });
    if (isSent) this.#offered.set(link, connection);
    else this.#pending.push(connection);
  }
}

/**
 * Opens an address for workers, or returns a status.
 * @type {(request: import('./role.js').Request, key: string, deals: boolean) => SharedSocket | number}
 */
export function share(request, key, deals) {
  const handle = open(request);
  if (typeof handle === 'number') return handle;
  if (!deals || request.udp) return new SharedSocket(handle);
  const status = handle.listen(request.backlog ?? 0);
  if (status === 0) return new Dealer(handle, key);
  handle.close();
  return status;
}
