import * as native from 'native:os';
import { illegalConstructor } from './errors.js';
import defer * as lockManager from './locks/lock_manager.js';
import { process } from './process/object.js';
import { defineInterface } from './web_interface.js';

const kCreate = Symbol('create');

export class Navigator {
  /** @type {readonly string[] | undefined} */
  #languages;

  /** @param {symbol} [key] */
  constructor(key = undefined) {
    if (key !== kCreate) throw illegalConstructor();
  }

  get hardwareConcurrency() {
    return native.parallelism();
  }

  get language() {
    return new Intl.Collator().resolvedOptions().locale;
  }

  get languages() {
    this.#languages ??= Object.freeze([this.language]);
    return this.#languages;
  }

  get locks() {
    return lockManager.locks;
  }

  /** Packages choose their code for Node by this. */
  get userAgent() {
    return `Node.js/${Number.parseInt(process.version.slice(1), 10)}`;
  }

  get platform() {
    return `Linux ${native.systemNames()[3]}`;
  }
}
defineInterface(Navigator);

export const navigator = new Navigator(kCreate);
