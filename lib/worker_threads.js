import defer * as messaging from 'native:messaging';
import { defineLazyProperty } from './internal/lazy_property.js';
import defer * as lockManager from './internal/locks/lock_manager.js';
import defer * as broadcast from './internal/messaging/broadcast_channel.js';
import defer * as ports from './internal/messaging/message_port.js';
import {
  isMarkedAsUntransferable,
  markAsUntransferable,
} from './internal/messaging/untransferable.js';
import defer * as routing from './internal/worker/routing.js';
import { SHARE_ENV, thread } from './internal/worker/thread.js';
import defer * as workers from './internal/worker/worker.js';

const workerThreads = {
  isInternalThread: false,
  isMainThread: thread.isMain,
  threadId: thread.id,
  threadName: thread.name,
  workerData: thread.data,
  resourceLimits: thread.resourceLimits,
  SHARE_ENV,
  markAsUntransferable,
  isMarkedAsUntransferable,

  /** @param {any} value */
  markAsUncloneable(value) {
    if (Object(value) === value) messaging.markAsUncloneable(value);
  },

  /** @type {(key: unknown, value: unknown) => void} */
  setEnvironmentData(key, value) {
    if (value === undefined) thread.environmentData.delete(key);
    else thread.environmentData.set(key, value);
  },

  /** @param {unknown} key */
  getEnvironmentData(key) {
    return thread.environmentData.get(key);
  },
};

// Most programs load this module only to ask `isMainThread`.
const lazyMembers = {
  Worker: () => workers.Worker,
  MessageChannel: () => ports.MessageChannel,
  MessagePort: () => ports.MessagePort,
  BroadcastChannel: () => broadcast.BroadcastChannel,
  receiveMessageOnPort: () => ports.receiveMessageOnPort,
  moveMessagePortToContext: () => ports.moveMessagePortToContext,
  postMessageToThread: () => routing.postMessageToThread,
  locks: () => lockManager.locks,
  parentPort: () => (thread.publicPort ? ports.adoptPort(thread.publicPort) : null),
};
for (const [name, make] of Object.entries(lazyMembers))
  defineLazyProperty(workerThreads, name, make);

export default workerThreads;
