import defer * as hooks from './internal/async_hooks/hooks.js';
import { AsyncLocalStorage } from './internal/async_hooks/local_storage.js';
import { AsyncResource } from './internal/async_hooks/resource.js';

export default {
  AsyncLocalStorage,
  AsyncResource,
  createHook: (/** @type {hooks.HookOptions} */ options) => hooks.createHook(options),
  executionAsyncId: () => hooks.executionAsyncId(),
  triggerAsyncId: () => hooks.triggerAsyncId(),
  executionAsyncResource: () => hooks.executionAsyncResource(),
  get asyncWrapProviders() {
    const numbered = Object.values(hooks.TYPE_NAMES).map((name, index) => [name, index]);
    return Object.freeze(Object.setPrototypeOf(Object.fromEntries(numbered), null));
  },
};
