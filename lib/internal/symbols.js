// Symbols that several modules share, so that none has to load another for them.

export const kCustomInspect = Symbol.for('nodejs.util.inspect.custom');
export const kCustomPromisify = Symbol.for('nodejs.util.promisify.custom');

/** On a function whose callback gets several values: their names in the promisified result. */
export const kPromisifyNames = Symbol('promisifyNames');

// structuredClone and postMessage take an object of lib/ apart with one of these methods. It
// returns `{ module, revive, data }`: `data` is cloned, and the export `revive` of the module with
// that id makes the new object from it. `kTransfer` may add `transfer`, a list to move along.
export const kClone = Symbol('clone');
export const kTransfer = Symbol('transfer');
