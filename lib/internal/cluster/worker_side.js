// The cluster as one of its workers sees it.

import defer * as path from '../../path.js';
import { Buffer } from '../buffer/globals.js';
import { setInterval, TIMEOUT_MAX } from '../loop/timers.js';
import { isIP } from '../net/ip.js';
import defer * as servers from '../net/server.js';
import { CONNECTION } from '../net/stream_events.js';
import { process } from '../process/object.js';
import { Link } from './link.js';
import { cluster, Worker } from './object.js';
import { role } from './role.js';

/** @typedef {import('./role.js').Request} Request */

/**
 * By key, what this worker has asked for. An entry has no handle until the primary has answered.
 * @type {Map<string, { owner: any, handle?: any }>}
 */
const held = new Map();
/** @type {Link} */
let link;

/** @param {string} key */
function release(key) {
  if (held.delete(key)) link.send({ act: 'release', key });
}

/** Stands for a socket on which the primary accepts connections. */
class RemoteListener {
  #key;
  #address;
  #keepAlive = setInterval(() => {}, TIMEOUT_MAX);
  /** @type {((event: number, connection: unknown) => void) | undefined} */
  #handler;

  /**
   * @param {string} key
   * @param {unknown} address
   */
  constructor(key, address) {
    this.#key = key;
    this.#address = address;
  }

  listen() {
    return 0;
  }

  localAddress() {
    return this.#address;
  }

  /** @param {(event: number, connection: unknown) => void} handler */
  onEvent(handler) {
    this.#handler = handler;
  }

  /** @param {unknown} connection */
  deliver(connection) {
    this.#handler?.(CONNECTION, connection);
  }

  /** @param {boolean} ref */
  setRef(ref) {
    this.#keepAlive[ref ? 'ref' : 'unref']();
  }

  close() {
    this.#keepAlive.close();
    release(this.#key);
  }
}

/**
 * Workers share a socket if their keys are equal. The same request made twice gets two keys, so
 * that each worker's first `listen(0)` has one port and its second another.
 * @param {Request} place
 */
function keyFor({ udp, path: file, address, port, fd }) {
  for (let index = 0; ; index++) {
    const key = JSON.stringify([udp, file, address, port, fd, index]);
    if (!held.has(key)) return key;
  }
}

/** @type {(owner: any, request: Request) => void} */
function reportListening(owner, { udp, path: file, address, fd }) {
  cluster.worker.state = 'listening';
  const addressType = udp ?? (file === undefined ? isIP(address) || 4 : -1);
  const port = file === undefined ? owner.address()?.port : -1;
  link.send({ act: 'listening', addressType, address: file ?? address ?? null, port, fd });
}

/** @type {(owner: any, key: string, handle: any, isUdp: boolean) => unknown} */
function takeShared(owner, key, handle, isUdp) {
  if (isUdp) {
    const fd = handle.copyDescriptor();
    handle.close();
    owner.once('close', () => release(key));
    return { fd };
  }
  const { close } = handle;
  handle.close = () => {
    close.call(handle);
    release(key);
  };
  return handle;
}

/** @type {NonNullable<typeof role.acquire>} */
function acquire(owner, request, callback) {
  const place = { ...request };
  if (place.path && !place.path.startsWith('\0')) {
    // The primary may have another working directory.
    place.path = path.default.resolve(place.path);
  }
  const key = keyFor(place);
  /** @type {{ owner: any, handle?: any }} */
  const entry = { owner };
  held.set(key, entry);
  // A client can resume its TLS session with any worker, as all take the first one's keys.
  const ticketKeys = owner.getTicketKeys?.().toString('hex');
  link.send({ act: 'acquire', key, place, ticketKeys }, undefined, (answer, handle) => {
    const { status, address } = answer;
    if (status !== undefined || held.get(key) !== entry) {
      handle?.close();
      release(key);
      return status === undefined ? undefined : callback(status);
    }
    if (answer.ticketKeys) owner.setTicketKeys?.(Buffer.from(answer.ticketKeys, 'hex'));
    entry.handle = handle
      ? takeShared(owner, key, handle, request.udp !== undefined)
      : new RemoteListener(key, address);
    owner.prependOnceListener('listening', () => reportListening(owner, request));
    callback(entry.handle);
  });
}

/** @type {import('./link.js').Handler} */
function onConnection(question, connection) {
  const { owner, handle } = held.get(question.key) ?? {};
  const hasRoom = handle && (owner.dropMaxConnection || !servers.isFull(owner));
  const accepted = Boolean(hasRoom && connection);
  link.answer(question, { accepted });
  if (accepted) handle.deliver(connection);
  else connection?.close();
}

/**
 * Closes every server, waits for their connections, and then leaves.
 * @param {boolean} isPrimaryAware
 */
function leave(isPrimaryAware) {
  cluster.worker.exitedAfterDisconnect = true;
  const hangUp = () => process.connected && process.disconnect();
  let open = 1;
  const onClosed = () => {
    if (--open > 0) return;
    if (isPrimaryAware) hangUp();
    else link.send({ act: 'leaving' }, undefined, hangUp);
  };
  for (const [key, { owner, handle }] of [...held]) {
    if (handle === undefined) {
      release(key);
      continue;
    }
    open++;
    owner.close(onClosed);
  }
  onClosed();
}

/** @type {Record<string, any> & ThisType<any>} */
const workerMembers = {
  disconnect() {
    if (this.state !== 'disconnecting' && this.state !== 'destroying') {
      this.state = 'disconnecting';
      leave(false);
    }
    return this;
  },
  destroy() {
    if (this.state === 'destroying') return;
    this.exitedAfterDisconnect = true;
    if (!this.isConnected()) process.exit(0);
    this.state = 'destroying';
    process.once('disconnect', () => process.exit(0));
    link.send({ act: 'leaving' }, undefined, () => process.disconnect());
  },
};

/** @param {number} id */
export function becomeWorker(id) {
  Object.assign(Worker.prototype, workerMembers);
  const worker = new Worker({ id, process, state: 'online' });
  Object.assign(cluster, { isWorker: true, isMaster: false, isPrimary: false, worker });
  role.acquire = acquire;
  link = new Link(process, { connection: onConnection, disconnect: () => leave(true) });
  process.once('disconnect', () => {
    worker.emit('disconnect');
    // A worker does not outlive its primary.
    if (!worker.exitedAfterDisconnect) process.exit(0);
  });
  link.send({ act: 'online' });
}
