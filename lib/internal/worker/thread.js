// What a thread knows of itself. These are the values of the main thread; a worker sets its own
// before it runs any of the program.

/** @typedef {import('native:messaging').Port} Port */

export const thread = {
  isMain: true,
  id: 0,
  name: '',
  /** @type {unknown} */
  data: null,
  /** @type {Record<string, number>} */
  resourceLimits: {},
  /** @type {Map<unknown, unknown>} */
  environmentData: new Map(),
  /** The end of `parentPort`. @type {Port | undefined} */
  publicPort: undefined,
  /** Carries `[Control, ...values]` to and from the parent. @type {Port | undefined} */
  controlPort: undefined,
};

/** What a message on a control port is about. */
export const Control = {
  ONLINE: 0,
  ERROR: 1,
  /** A descriptor and a chunk, which is null at the end. */
  STDIO: 2,
  /** A descriptor whose reader wants more. */
  STDIO_READ: 3,
  /** A request of `postMessageToThread`. */
  ROUTED: 4,
  /** The id of a thread further down, and whether it has started or ended. */
  DESCENDANT: 5,
  /** A port by which a thread further down asks for locks, and that thread's id. */
  LOCKS: 6,
};

export const SHARE_ENV = Symbol.for('nodejs.worker_threads.SHARE_ENV');
