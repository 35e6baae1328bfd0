// The cluster as its primary sees it.

import { fork as forkProcess } from '../child_process/spawn.js';
import { nextTick } from '../loop/ticks.js';
import { process } from '../process/object.js';
import { Link } from './link.js';
import { cluster, Worker } from './object.js';
import { share } from './sharing.js';

const SCHED_NONE = 1;
const SCHED_RR = 2;

/** @type {Map<string, import('./sharing.js').SharedSocket>} */
const shared = new Map();
/** @type {WeakMap<object, Link>} */
const links = new WeakMap();
/** @type {(() => void)[]} */
const waitingForNoWorkers = [];
let lastId = 0;
/**
 * Fixed by the first `setupPrimary`.
 * @type {number | undefined}
 */
let policy;

/** @param {object} [options] */
function setupPrimary(options) {
  const usual = {
    args: process.argv.slice(2),
    exec: process.argv[1],
    execArgv: process.execArgv,
    silent: false,
  };
  cluster.settings = { ...usual, ...cluster.settings, ...options };
  policy ??= cluster.schedulingPolicy;
  nextTick((/** @type {object} */ settings) => cluster.emit('setup', settings), cluster.settings);
}

/** @type {(worker: any, name: string, ...args: unknown[]) => void} */
function announce(worker, name, ...args) {
  worker.emit(name, ...args);
  cluster.emit(name, worker, ...args);
}

/** @param {any} worker */
function unlist(worker) {
  delete cluster.workers[worker.id];
  if (Object.keys(cluster.workers).length > 0) return;
  for (const callback of waitingForNoWorkers.splice(0)) callback();
}

/** @type {(worker: any, how: 'remove' | 'forget') => void} */
function withdraw(worker, how) {
  const link = /** @type {Link} */ (links.get(worker));
  for (const [key, socket] of shared) if (socket[how](link)) shared.delete(key);
}

/** @param {any} worker */
function linkTo(worker) {
  /** @type {Link} */
  const link = new Link(worker.process, {
    online() {
      worker.state = 'online';
      announce(worker, 'online');
    },
    acquire(question) {
      if (worker.exitedAfterDisconnect) return;
      const { key, place } = question;
      const socket = shared.get(key) ?? share(place, key, policy === SCHED_RR);
      if (typeof socket === 'number') return link.answer(question, { status: socket });
      shared.set(key, socket);
      socket.ticketKeys ??= question.ticketKeys;
      socket.add(link, question);
    },
    listening({ address, port, addressType, fd }) {
      worker.state = 'listening';
      announce(worker, 'listening', { addressType, address, port, fd });
    },
    release({ key }) {
      if (shared.get(key)?.remove(link)) shared.delete(key);
    },
    leaving(question) {
      worker.exitedAfterDisconnect = true;
      link.answer(question);
    },
  });
  links.set(worker, link);
}

/** @param {object} [env] */
function fork(env) {
  cluster.setupPrimary();
  const id = ++lastId;
  const { exec, args, cwd, serialization, silent, execArgv, stdio, uid, gid } = cluster.settings;
  const child = forkProcess(exec, args, {
    ...{ cwd, serialization, silent, execArgv, stdio, uid, gid },
    env: { ...process.env, ...env, NODE_UNIQUE_ID: `${id}` },
  });
  const worker = new Worker({ id, process: child });
  linkTo(worker);
  worker.on('message', (/** @type {unknown[]} */ ...message) =>
    cluster.emit('message', worker, ...message),
  );

  /** @type {(state: string, name: string, ...details: unknown[]) => void} */
  const onGone = (state, name, ...details) => {
    if (!worker.isConnected()) withdraw(worker, 'forget');
    if (!worker.isConnected() && worker.isDead()) unlist(worker);
    worker.exitedAfterDisconnect = Boolean(worker.exitedAfterDisconnect);
    worker.state = state;
    announce(worker, name, ...details);
  };
  child.once('exit', (/** @type {unknown[]} */ ...how) => onGone('dead', 'exit', ...how));
  child.once('disconnect', () => onGone('disconnected', 'disconnect'));
  nextTick(() => cluster.emit('fork', worker));
  cluster.workers[id] = worker;
  return worker;
}

/** @param {() => void} [callback] */
function disconnect(callback) {
  const workers = Object.values(cluster.workers);
  for (const worker of workers) if (worker.isConnected()) worker.disconnect();
  if (typeof callback !== 'function') return;
  if (workers.length === 0) nextTick(callback);
  else waitingForNoWorkers.push(callback);
}

/** @type {Record<string, any> & ThisType<any>} */
const workerMembers = {
  disconnect() {
    this.exitedAfterDisconnect = true;
    links.get(this)?.send({ act: 'disconnect' });
    withdraw(this, 'remove');
    unlist(this);
    return this;
  },
  /** @param {string} [signal] */
  destroy(signal) {
    this.process.kill(signal || 'SIGTERM');
  },
};

export function becomePrimary() {
  Object.assign(Worker.prototype, workerMembers);
  Object.assign(cluster, {
    workers: {},
    settings: {},
    SCHED_NONE,
    SCHED_RR,
    schedulingPolicy: process.env.NODE_CLUSTER_SCHED_POLICY === 'none' ? SCHED_NONE : SCHED_RR,
    setupPrimary,
    setupMaster: setupPrimary,
    fork,
    disconnect,
  });
}
