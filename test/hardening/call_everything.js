// Calls every function of one built-in module, and of the objects that those return, with bad
// values. Any error is fine. The file "journal" names the call under way, and at last says "done".
//
// Usage: call_everything.js MODULE SEED ROUNDS, and only as no_crashes.test.js confines it.

import { writeFileSync } from 'node:fs';
import { seededRandom } from '../support/random.js';
import { BadValues } from './bad_values.js';
import { SAMPLES } from './samples.js';

if (process.permission?.has('fs.write', '/') !== false) throw new Error('This must run confined');

/** These end the process, or stop it for long, because that is their job. */
const ENDS_PROCESS =
  /^(_?kill|abort|exit|reallyExit|execve|set(e?[ug]id|groups)|.*UncaughtExceptionCaptureCallback|setFlagsFromString|.*HeapSnapshot.*|queryObjects|umask|createHook)$/;

/** No part of the API: names with an underscore, the streams' state, and devir's own symbols. */
const PRIVATE = /^(_|constructor$|(Read|Writ)ableState$|Symbol\((?!Symbol\.|nodejs\.))/;

/** These take as long as a number tells them to. */
const WORKS_BY_NUMBER = /pbkdf2|scrypt|argon2|generate|Prime|DiffieHellman/i;

const MOST_OBJECTS_OF_A_CLASS = 3;
const MOST_OWNERS_OF_A_FUNCTION = 4;

const [moduleName, seed, rounds] = process.argv.slice(2);
const exit = process.reallyExit.bind(process);
const nextTurn = (
  (schedule) => () =>
    new Promise(schedule)
)(setImmediate);
const values = new BadValues(seededRandom(Number(seed)));

const languageObjects = new Set();
for (const Type of [
  Object,
  Function,
  Array,
  Map,
  Set,
  Promise,
  Error,
  Date,
  RegExp,
  ArrayBuffer,
  Uint8Array,
  Object.getPrototypeOf(Uint8Array),
]) {
  languageObjects.add(Type).add(Type.prototype);
}

/** The methods, getters and setters that `owner` has or inherits, but not another context's. */
function* functionsOf(owner) {
  for (
    let object = owner;
    object && !languageObjects.has(object);
    object = Object.getPrototypeOf(object)
  ) {
    if (ArrayBuffer.isView(object) || Array.isArray(object)) continue;
    for (const key of Reflect.ownKeys(object)) {
      const name = String(key);
      const { value, get, set } = Object.getOwnPropertyDescriptor(object, key) ?? {};

      if (ENDS_PROCESS.test(name) || PRIVATE.test(name)) continue;
      for (const callee of [value, get, set])
        if (callee instanceof Function) yield { owner, name, callee, isSetter: callee === set };
    }
  }
}

const targets = [];
const countByCallee = new Map();

/** What many classes inherit is tried on a few of them. */
function addTargets(owner) {
  const siblings = [...functionsOf(owner)];
  for (const target of siblings) {
    const count = countByCallee.get(target.callee) ?? 0;
    countByCallee.set(target.callee, count + 1);
    if (count < MOST_OWNERS_OF_A_FUNCTION) targets.push({ ...target, siblings });
  }
}

// Overwriting is much faster than truncating.
const note = (text) => writeFileSync('journal', text.padEnd(80), { flag: 'r+' });

const countByKind = new Map();

function adopt(value) {
  if (Object(value) !== value || value === globalThis || (value === process && targets.length > 0))
    return;
  if (value instanceof Promise) return void value.then(adopt).catch(() => {});
  const kind = typeof value === 'function' ? value.name : Object.getPrototypeOf(value);
  const count = countByKind.get(kind) ?? 0;
  if (count >= MOST_OBJECTS_OF_A_CLASS) return;
  countByKind.set(kind, count + 1);
  if (typeof value !== 'function') values.made.push(value);
  addTargets(value);
}

let depth = 0;

function call({ owner, name, callee, isSetter }) {
  if (depth === 2) return;
  depth++;
  try {
    values.allowsLargeNumbers = !WORKS_BY_NUMBER.test(name);
    // An object that is its own socket or parent is a loop without end, and no crash.
    const isLink = (value) => value === owner || (isSetter && values.made.includes(value));
    const args = values.nextArguments().filter((value) => !isLink(value));
    const receiver = values.pick([owner, owner, owner, owner, owner, values.next()]);
    adopt(
      /^[A-Z]/.test(name) ? Reflect.construct(callee, args) : Reflect.apply(callee, receiver, args),
    );
  } catch {
    // An error is the right answer to a bad value.
  } finally {
    depth--;
  }
}

function loadModule() {
  if (moduleName !== 'globals') return process.getBuiltinModule(`node:${moduleName}`);
  const ofLanguage = process
    .getBuiltinModule('vm')
    .runInNewContext('Object.getOwnPropertyNames(this)');
  const names = Object.getOwnPropertyNames(globalThis).filter((name) => !ofLanguage.includes(name));
  return Object.fromEntries(names.map((name) => [name, globalThis[name]]));
}

process.setUncaughtExceptionCaptureCallback(() => {});
const subject = loadModule();
const samples = (await SAMPLES[moduleName]?.(subject)) ?? [];
values.made.push(...samples);
for (const owner of [subject, ...samples]) addTargets(owner);
for (const { callee } of [...targets]) addTargets(callee);

// The list grows while it is walked.
for (const target of targets) {
  note(target.name);
  let reentriesLeft = Number(rounds);
  values.reenter = () => reentriesLeft-- > 0 && call(values.pick(target.siblings));
  for (let round = 0; round < Number(rounds); round++) call(target);
  values.spoilBuffers();
  await nextTurn();
}
note('done');
exit(0);
