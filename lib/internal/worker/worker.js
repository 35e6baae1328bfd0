import * as messaging from 'native:messaging';
import * as native from 'native:worker';
import { codedError, notImplemented } from '../errors.js';
import { Emitter } from '../events/emitter.js';
import { isLoaded, load } from '../library.js';
import { nextTick } from '../loop/ticks.js';
import { CLOSE, drain, EVENT_NAMES, MESSAGE } from '../messaging/port_events.js';
import defer * as transferList from '../messaging/transfer_list.js';
import { process } from '../process/object.js';
import { getStderr, getStdout, writeOutput } from '../process/stdio.js';
import defer * as heap from '../v8/heap.js';
import { validateNumber, validateObject } from '../validators.js';
import defer * as lockLine from '../locks/line.js';
import { forgetChild, noteDescendant } from './children.js';
import defer * as errors from './errors.js';
import { readProgram, readResourceLimits, readThreadOptions } from './options.js';
import defer * as routing from './routing.js';
import defer * as stdio from './stdio.js';
import { Control, thread } from './thread.js';

/** @typedef {import('native:messaging').Port} Port */

/** @param {number} fd */
const ownOutput = (fd) => (fd === 1 ? getStdout() : getStderr());

export class Worker extends Emitter {
  /** Undefined once the thread has ended. @type {import('native:worker').Thread | undefined} */
  #thread;
  #control;
  #port;
  #id;
  #name;
  #limits;
  /** By descriptor, whether the program asked for a stream in place of the default. */
  #hasStream;
  /** @type {any[]} */
  #streams = [];
  #holds = 0;

  /**
   * @param {string | { href: string }} filename
   * @param {Record<string, any>} [options]
   */
  constructor(filename, options = {}) {
    super();
    const program = readProgram(filename, options.eval);
    const shownAs = { file: [program.entry], code: ['[worker eval]'], url: [] }[program.kind];
    this.#limits = readResourceLimits(options.resourceLimits);
    const threadOptions = readThreadOptions(options, this.#limits, shownAs);
    const transfers = options.transferList && transferList.checkTransfers(options.transferList);
    this.#name = options.name?.trim() || 'WorkerThread';
    this.#hasStream = [options.stdin, options.stdout, options.stderr].map(Boolean);

    const [port, publicPort] = messaging.createChannel();
    const [control, workerControl] = messaging.createChannel();
    this.#port = port;
    this.#control = control;
    try {
      /** @type {import('./start.js').Briefing} */
      const briefing = {
        ...program,
        name: this.#name,
        data: options.workerData,
        environmentData: thread.environmentData,
        resourceLimits: this.#limits,
        execArgv: threadOptions.execArgv,
        hasStdin: this.#hasStream[0],
        hasIpc: 'send' in process || 'NODE_CHANNEL_FD' in process.env,
        publicPort,
      };
      control.post(briefing, transfers);
      [this.#thread, this.#id] = native.startWorker(threadOptions, workerControl, (code, error) =>
        this.#onExit(code, error),
      );
    } catch (error) {
      for (const each of [port, publicPort, control, workerControl]) each.close();
      throw error;
    }
    this.#connect();
  }

  #connect() {
    noteDescendant(this.#control, this.#id, true);
    this.#control.listen((event, message) => this.#onControl(event, message));
    this.#control.setStarted(true);
    this.#port.listen((event, value) => this.#onMessage(event, value));

    /** @param {boolean} isListening */
    const setListening = (isListening) => {
      this.#port.setStarted(isListening);
      this.#port.setReferenced(isListening);
    };
    this.on('newListener', (/** @type {unknown} */ type) => {
      if (type === 'message' && this.listenerCount(type) === 0) setListening(true);
    });
    this.on('removeListener', (/** @type {unknown} */ type) => {
      if (type === 'message' && this.listenerCount(type) === 0) setListening(false);
    });

    nextTick(() => process.emit('worker', this));
    if (isLoaded('diagnostics_channel')) {
      load('diagnostics_channel').default.channel('worker_threads').publish({ worker: this });
    }
  }

  /** @type {(event: number, value: unknown) => void} */
  #onMessage(event, value) {
    if (event !== CLOSE) this.emit(EVENT_NAMES[event], value);
  }

  /** @type {(event: number, message: any[]) => void} */
  #onControl(event, message) {
    if (event !== MESSAGE) return;
    const [kind, ...values] = message;
    if (kind === Control.ONLINE) this.emit('online');
    else if (kind === Control.STDIO) this.#onOutput(values[0], values[1], values[2]);
    else if (kind === Control.STDIO_READ) this.stdin.resumeWriting();
    else if (kind === Control.DESCENDANT) noteDescendant(this.#control, values[0], values[1]);
    else if (kind === Control.LOCKS) lockLine.admit(values[0], values[1]);
    else if (kind === Control.ROUTED) routing.route(values[0], this.#control);
    else this.#onError(errors.unpack(values[0]));
  }

  /** @param {unknown} error */
  #onError(error) {
    this.#drainMessages();
    this.emit('error', error);
  }

  /** @type {(fd: 1 | 2, chunk: string | Uint8Array | null, isWaiting: boolean) => void} */
  #onOutput(fd, chunk, isWaiting) {
    if (this.#hasStream[fd] || this.#streams[fd]) return this.#output(fd).accept(chunk, isWaiting);
    if (typeof chunk === 'string') writeOutput(fd, chunk);
    else if (chunk !== null) ownOutput(fd).write(chunk);
    if (isWaiting) this.#control.post([Control.STDIO_READ, fd]);
  }

  #drainMessages() {
    drain(this.#port, (event, value) => this.#onMessage(event, value));
  }

  /** @type {(code: number, error?: Error) => void} */
  #onExit(code, error) {
    try {
      this.#drainMessages();
      drain(this.#control, (event, message) => this.#onControl(event, message));
    } catch (thrown) {
      // The exit still happens, after the program has heard of the error.
      nextTick(() => this.#onExit(code, error));
      throw thrown;
    }
    this.#thread = undefined;
    this.#port.close();
    this.#control.close();
    forgetChild(this.#control);
    for (const fd of [1, 2]) this.#streams[fd]?.accept(null);
    try {
      if (error) this.emit('error', error);
    } finally {
      this.emit('exit', code);
      this.removeAllListeners();
    }
  }

  /** @param {number} change */
  #hold = (change) => {
    this.#holds += change;
    this.#control.setReferenced(this.#holds > 0);
  };

  /** @param {number} fd */
  #output(fd) {
    if (this.#streams[fd]) return this.#streams[fd];
    const stream = new stdio.PortReadable(this.#control, fd);
    this.#streams[fd] = stream;
    if (this.#thread === undefined) stream.accept(null);
    if (this.#hasStream[fd]) stream.onFirstRead = () => this.#hold(1);
    else stream.on('data', (/** @type {Uint8Array} */ chunk) => ownOutput(fd).write(chunk));
    return stream;
  }

  #running() {
    if (this.#thread) return this.#thread;
    throw codedError(Error, 'ERR_WORKER_NOT_RUNNING', 'Worker instance not running');
  }

  /**
   * @param {unknown} value
   * @param {Iterable<object>} [transfer]
   */
  postMessage(value, transfer) {
    if (this.#thread === undefined) return;
    const hasList = transfer !== undefined && transfer !== null;
    this.#port.post(value, hasList ? transferList.transfersOfMessage(transfer) : undefined);
  }

  /** @returns {Promise<number | undefined>} */
  terminate() {
    if (this.#thread === undefined) return Promise.resolve(undefined);
    this.ref();
    this.#thread.stop();
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  ref() {
    this.#thread?.setReferenced(true);
  }

  unref() {
    this.#thread?.setReferenced(false);
    this.#port.setReferenced(false);
  }

  get threadId() {
    return this.#thread ? this.#id : -1;
  }

  get threadName() {
    return this.#thread ? this.#name : null;
  }

  get resourceLimits() {
    return this.#thread ? { ...this.#limits } : {};
  }

  get stdin() {
    if (!this.#hasStream[0]) return null;
    this.#streams[0] ??= new stdio.PortWritable(this.#control, 0, this.#hold);
    return this.#streams[0];
  }

  get stdout() {
    return this.#output(1);
  }

  get stderr() {
    return this.#output(2);
  }

  /** @typedef {{ idle: number, active: number, utilization: number }} Utilization */

  performance = {
    /** @type {(later?: Utilization, earlier?: Utilization) => Utilization} */
    eventLoopUtilization: (first, second) => {
      const times = this.#thread?.loopTimes();
      if (times === undefined) return { idle: 0, active: 0, utilization: 0 };
      const later = second && first ? first : { idle: times[1], active: times[0] - times[1] };
      const earlier = second ?? first ?? { idle: 0, active: 0 };
      const idle = later.idle - earlier.idle;
      const active = later.active - earlier.active;
      return { idle, active, utilization: active / (idle + active) };
    },
  };

  /** @param {{ user: number, system: number }} [previous] */
  cpuUsage(previous) {
    if (previous) {
      validateObject(previous, 'prev');
      validateNumber(previous.user, 'prev.user', 0, Number.MAX_SAFE_INTEGER);
      validateNumber(previous.system, 'prev.system', 0, Number.MAX_SAFE_INTEGER);
    }
    return Promise.try(() => this.#running().cpuUsage()).then(([user, system]) => ({
      user: user - (previous?.user ?? 0),
      system: system - (previous?.system ?? 0),
    }));
  }

  async getHeapStatistics() {
    return Object.fromEntries(await this.#running().heapStatistics());
  }

  /** @param {object} [options] */
  getHeapSnapshot(options) {
    const modes = heap.readSnapshotOptions(options);
    return Promise.try(() => this.#running().heapSnapshot(...modes)).then(heap.snapshotStream);
  }

  async startCpuProfile() {
    throw notImplemented('worker.startCpuProfile()');
  }

  async startHeapProfile() {
    throw notImplemented('worker.startHeapProfile()');
  }
}
