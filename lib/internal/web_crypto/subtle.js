import { codedError, illegalConstructor, invalidThis } from '../errors.js';
import { defineInterface } from './interface.js';
import { METHODS } from './methods.js';
import defer * as support from './supports.js';

const POSITIONS = ['1st', '2nd', '3rd', '4th', '5th', '6th', '7th'].map((nth) => `${nth} argument`);

/** @type {(method: string, needed: number, given: number) => void} */
function requireArguments(method, needed, given) {
  if (given >= needed) return;
  const message = `Failed to execute '${method}' on 'SubtleCrypto': ${needed} arguments required, but only ${given} present.`;
  throw codedError(TypeError, 'ERR_MISSING_ARGS', message);
}

export class SubtleCrypto {
  constructor() {
    throw illegalConstructor();
  }

  /** @param {unknown[]} args */
  static supports(...args) {
    // biome-ignore lint/complexity/noThisInStatic: the receiver is what is being checked.
    if (this !== SubtleCrypto) throw invalidThis('SubtleCrypto constructor');
    requireArguments('supports', 2, args.length);
    return support.supports(args[0], args[1], args[2]);
  }
}

/** @type {SubtleCrypto} */
export const subtle = Object.create(SubtleCrypto.prototype);

for (const [name, [converters, run]] of Object.entries(METHODS)) {
  const holder = {
    /** @param {unknown[]} args */
    [name](...args) {
      try {
        if (this !== /** @type {unknown} */ (subtle)) throw invalidThis('SubtleCrypto');
        requireArguments(name, converters.length, args.length);
        for (let index = 0; index < converters.length; index++) {
          args[index] = converters[index](args[index], POSITIONS[index]);
        }
        return Promise.resolve(run(...args));
      } catch (error) {
        return Promise.reject(error);
      }
    },
  };
  Object.defineProperty(holder[name], 'length', { value: converters.length });
  Object.assign(SubtleCrypto.prototype, holder);
}

defineInterface(SubtleCrypto);
