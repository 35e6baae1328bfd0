// What the loop is waiting for.

import * as native from 'native:diagnostics';
import * as runtime from 'native:runtime';
import { Immediate } from '../loop/immediates.js';
import { kTask } from '../loop/tasks.js';
import { queuedEntries } from '../loop/timer_queue.js';

/**
 * @typedef {object} Handle
 * @property {string} type
 * @property {boolean} keepsAlive
 * @property {string} [site] The line that created it, if the loop is being diagnosed.
 * @property {string} [api] The function that this line called.
 * @property {number} [delay] For a timer.
 */

/** @type {Record<string, string>} */
const RESOURCE_TYPES = {
  TCPServerWrap: 'server',
  TCPSocketWrap: 'socket',
  PipeServerWrap: 'server',
  PipeWrap: 'pipe',
  TTYWrap: 'terminal',
  UDPWrap: 'datagram socket',
  ProcessWrap: 'child process',
  FSEventWrap: 'file watcher',
  StatWatcher: 'file watcher',
  SignalWrap: 'signal listener',
  MessagePort: 'message port',
  Worker: 'worker',
};

/** @type {(type: string, keepsAlive: boolean, siteId: number | undefined) => Handle} */
function handle(type, keepsAlive, siteId) {
  const [site, api] = siteId ? native.describeSite(siteId) : ['', ''];
  return { type, keepsAlive, ...(site && { site }), ...(api && { api }) };
}

/** @param {any} callback */
const siteOf = (callback) => callback?.[kTask]?.origin?.site;

/** @returns {Handle[]} */
export function liveHandles() {
  const timers = [...queuedEntries()].map((timer) => ({
    ...handle(timer._repeat ? 'interval' : 'timer', timer.hasRef(), siteOf(timer._onTimeout)),
    delay: timer._idleTimeout,
  }));
  const immediates = [...Immediate.pending()].map((immediate) =>
    handle('immediate', immediate.hasRef(), siteOf(immediate._onImmediate)),
  );
  const resources = native
    .openResources()
    .map(([kind, keepsAlive, site]) => handle(RESOURCE_TYPES[kind] ?? kind, keepsAlive, site));
  const requests = native.requestSites().map((site) => handle('pool job', true, site));
  return [...timers, ...immediates, ...resources, ...requests];
}

/** @param {Handle} handle */
function describe({ type, delay, api, site }) {
  const detail = delay === undefined ? api : `${delay} ms`;
  return `${type}${detail ? ` (${detail})` : ''}${site ? `, created at ${site}` : ''}`;
}

/** Lists on stderr what keeps the process alive, if anything does. */
export function reportAlive() {
  const holding = liveHandles().filter((each) => each.keepsAlive);
  if (holding.length === 0) return;
  const lines = [...Map.groupBy(holding, describe)].map(
    ([description, alike]) => `  ${alike.length} ${description}\n`,
  );
  runtime.printError(`devir: the process is kept alive by:\n${lines.join('')}`);
}
