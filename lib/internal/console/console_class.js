// `console.Console`: a console over the program's own streams.

import { codedError, invalidArgValue } from '../errors.js';
import { shouldColor } from '../util/color_support.js';
import { validateInteger, validateObject } from '../validators.js';
import { createMethods } from './methods.js';
import { kIsConsole, writeTo } from './stream_output.js';

const MOST_GROUP_INDENTATION = 1000;
const kMethods = Symbol('methods');

/** @type {(stream: any, name: string) => void} */
function validateWritable(stream, name) {
  if (typeof stream?.write === 'function') return;
  const message = `Console expects a writable stream instance for ${name}`;
  throw codedError(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', message);
}

/** @type {(inspectOptions: unknown, colorMode: unknown) => void} */
function validateInspectOptions(inspectOptions, colorMode) {
  if (inspectOptions === undefined) return;
  validateObject(inspectOptions, 'options.inspectOptions');
  if (inspectOptions.colors !== undefined && colorMode !== undefined) {
    const message =
      'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"';
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
}

/**
 * Also takes `(stdout, stderr, ignoreErrors)`, and may be called without `new`.
 * @this {any}
 * @param {any} options
 * @returns {any}
 */
export function Console(options) {
  if (!(this instanceof Console)) return Reflect.construct(Console, arguments);
  const settings =
    !options || typeof options.write === 'function'
      ? { stdout: options, stderr: arguments[1], ignoreErrors: arguments[2] }
      : options;
  const { stdout, stderr = stdout, ignoreErrors = true, colorMode = 'auto' } = settings;
  const { inspectOptions, groupIndentation = 2 } = settings;
  validateWritable(stdout, 'stdout');
  validateWritable(stderr, 'stderr');
  if (typeof colorMode !== 'boolean' && colorMode !== 'auto') {
    throw invalidArgValue('colorMode', colorMode, "must be one of: 'auto', true, false");
  }
  validateInteger(groupIndentation, 'groupIndentation', 0, MOST_GROUP_INDENTATION);
  const optionsByStream =
    inspectOptions instanceof Map
      ? inspectOptions
      : new Map([
          [stdout, inspectOptions],
          [stderr, inspectOptions],
        ]);
  for (const each of optionsByStream.values()) validateInspectOptions(each, settings.colorMode);

  const hidden = { _stdout: stdout, _stderr: stderr, _ignoreErrors: Boolean(ignoreErrors) };
  for (const [key, value] of Object.entries(hidden)) {
    Object.defineProperty(this, key, { value, writable: true, configurable: true });
  }
  Object.assign(this, bindMethods(this, { colorMode, optionsByStream, groupIndentation }));
}

/** @type {(self: any, settings: { colorMode: boolean | 'auto', optionsByStream: Map<unknown, any>, groupIndentation: number }) => object} */
function bindMethods(self, { colorMode, optionsByStream, groupIndentation }) {
  /** @type {(key: string) => import('./methods.js').Output} */
  const outputAt = (key) => ({
    stream: () => self[key],
    write: (text) => writeTo(self[key], text, self._ignoreErrors),
    options: () => ({
      colors: colorMode === 'auto' ? shouldColor(self[key]) : colorMode,
      ...optionsByStream.get(self[key]),
    }),
  });
  const methods = createMethods(self, outputAt('_stdout'), outputAt('_stderr'), groupIndentation);
  Object.defineProperties(self, {
    [kMethods]: { value: methods },
    [kIsConsole]: { value: true },
    [Symbol.toStringTag]: { value: 'console', configurable: true },
  });
  // Binding what the prototype chain has, rather than taking `methods`, honours subclasses.
  return Object.fromEntries(
    Object.keys(methods).map((name) => [
      name,
      Object.defineProperty(self[name].bind(self), 'name', { value: name }),
    ]),
  );
}

Object.defineProperty(Console, Symbol.hasInstance, {
  value: (/** @type {any} */ value) =>
    value?.[kIsConsole] === true || Object.prototype.isPrototypeOf.call(Console.prototype, value),
});

const NOWHERE = /** @type {any} */ (undefined);
for (const name of Object.keys(createMethods({}, NOWHERE, NOWHERE))) {
  /** @type {Record<string, (this: any, ...args: unknown[]) => void>} */
  const holder = {
    [name](...args) {
      this[kMethods][name](...args);
    },
  };
  Object.assign(Console.prototype, holder);
}
