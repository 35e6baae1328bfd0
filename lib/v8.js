import * as native from 'native:v8';
import defer * as hooks from './internal/async_hooks/promise_hooks.js';
import { codedError, notImplemented } from './internal/errors.js';
import { defineLazyProperty } from './internal/lazy_property.js';
import { process } from './internal/process/object.js';
import defer * as gcProfiler from './internal/v8/gc_profiler.js';
import * as heap from './internal/v8/heap.js';
import defer * as serialization from './internal/v8/serialization.js';
import { validateString } from './internal/validators.js';

function refuseSnapshotCallback() {
  throw codedError(
    Error,
    'ERR_NOT_BUILDING_SNAPSHOT',
    'Operation cannot be invoked when not building startup snapshot',
  );
}

/** As in Node, there is nothing to do unless the environment asks for coverage. */
function controlCoverage() {
  if (process.env.NODE_V8_COVERAGE) throw notImplemented('NODE_V8_COVERAGE');
}

/** @param {string} name */
const missing = (name) => () => {
  throw notImplemented(`v8.${name}()`);
};

const v8 = {
  cachedDataVersionTag: native.cachedDataVersion,
  getHeapSnapshot: heap.getHeapSnapshot,
  getHeapStatistics: heap.getHeapStatistics,
  getHeapSpaceStatistics: heap.getHeapSpaceStatistics,
  getHeapCodeStatistics: heap.getHeapCodeStatistics,
  getCppHeapStatistics: heap.getCppHeapStatistics,
  writeHeapSnapshot: heap.writeHeapSnapshot,
  queryObjects: heap.queryObjects,
  takeCoverage: controlCoverage,
  stopCoverage: controlCoverage,
  setHeapSnapshotNearHeapLimit: missing('setHeapSnapshotNearHeapLimit'),
  setHeapProfileNearHeapLimit: missing('setHeapProfileNearHeapLimit'),
  startCpuProfile: missing('startCpuProfile'),
  startHeapProfile: missing('startHeapProfile'),

  startupSnapshot: {
    addDeserializeCallback: refuseSnapshotCallback,
    addSerializeCallback: refuseSnapshotCallback,
    setDeserializeMainFunction: refuseSnapshotCallback,
    isBuildingSnapshot: () => false,
  },

  /** @param {string} flags */
  setFlagsFromString(flags) {
    validateString(flags, 'flags');
    native.setFlags(flags);
  },

  /** @param {string} content */
  isStringOneByteRepresentation(content) {
    validateString(content, 'content');
    return native.isOneByte(content);
  },
};

const lazyMembers = {
  Serializer: () => serialization.Serializer,
  Deserializer: () => serialization.Deserializer,
  DefaultSerializer: () => serialization.DefaultSerializer,
  DefaultDeserializer: () => serialization.DefaultDeserializer,
  serialize: () => serialization.serialize,
  deserialize: () => serialization.deserialize,
  promiseHooks: () => hooks.promiseHooks,
  GCProfiler: () => gcProfiler.GCProfiler,
};
for (const [name, make] of Object.entries(lazyMembers)) defineLazyProperty(v8, name, make);

export default v8;
