import asyncHooks from '../../async_hooks.js';
import { validateString } from '../validators.js';
import { EventEmitter } from './emitter.js';

/** @type {any} */
const Emitter = EventEmitter;

/** An emitter whose listeners run in the async context in which it was made. */
export class EventEmitterAsyncResource extends Emitter {
  #resource;

  /** @param {any} [options] */
  constructor(options = undefined) {
    const settings = typeof options === 'string' ? { name: options } : options;
    if (new.target === EventEmitterAsyncResource) validateString(settings?.name, 'options.name');
    super(settings);
    const resource = new asyncHooks.AsyncResource(settings?.name || new.target.name, settings);
    this.#resource = Object.defineProperty(resource, 'eventEmitter', { value: this });
  }

  /** @type {(name: string | symbol, ...args: unknown[]) => boolean} */
  emit(name, ...args) {
    return this.#resource.runInAsyncScope(super.emit, this, name, ...args);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource() {
    return this.#resource;
  }
}
