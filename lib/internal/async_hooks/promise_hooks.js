// Shares V8's one set of promise hooks among all who want them. `promiseHooks` is node:v8's.

import * as native from 'native:runtime';
import { invalidArgType } from '../errors.js';
import { raiseUncaught } from '../process/uncaught.js';

/**
 * @typedef {(promise: Promise<unknown>, parent?: Promise<unknown>) => unknown} Hook
 * @typedef {{ init?: Hook, before?: Hook, after?: Hook, settled?: Hook }} Hooks
 */

const STEPS = /** @type {const} */ (['init', 'before', 'after', 'settled']);

/** @type {Set<Hooks>} */
const installed = new Set();

/**
 * One function that calls every hook for this step, if there is any.
 * @param {keyof Hooks} step
 * @returns {Hook | undefined}
 */
function combine(step) {
  const hooks = [...installed].flatMap((each) => each[step] ?? []);
  if (hooks.length <= 1) return hooks[0];
  return (promise, parent) => {
    const errors = [];
    for (const hook of hooks) {
      try {
        hook(promise, parent);
      } catch (error) {
        errors.push(error);
      }
    }
    for (const error of errors) raiseUncaught(error);
  };
}

/**
 * Returns a function that removes the hooks.
 * @param {Hooks} hooks
 */
export function addPromiseHooks(hooks) {
  const install = () => native.setPromiseHooks(...STEPS.map(combine));
  installed.add(hooks);
  install();
  return () => {
    installed.delete(hooks);
    install();
  };
}

/** @param {Hooks} [hooks] */
function createHook({ init, before, after, settled } = {}) {
  const hooks = { init, before, after, settled };
  for (const step of STEPS) {
    if (hooks[step] !== undefined) validateHook(hooks[step], step);
  }
  return addPromiseHooks(hooks);
}

/** @type {(hook: any, step: keyof Hooks) => void} */
function validateHook(hook, step) {
  // An async function would make a promise of its own, and so call itself without end.
  if (typeof hook !== 'function' || hook[Symbol.toStringTag]?.startsWith('Async')) {
    throw invalidArgType(`${step}Hook`, 'function', hook);
  }
}

/** @param {keyof Hooks} step */
function single(step) {
  return (/** @type {Hook} */ hook) => {
    validateHook(hook, step);
    return addPromiseHooks({ [step]: hook });
  };
}

export const promiseHooks = {
  createHook,
  onInit: single('init'),
  onBefore: single('before'),
  onAfter: single('after'),
  onSettled: single('settled'),
};
