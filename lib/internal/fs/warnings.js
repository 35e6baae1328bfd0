import { process } from '../process/object.js';

const MESSAGES = {
  DEP0180: 'fs.Stats constructor is deprecated.',
  DEP0187: 'Passing invalid argument types to fs.existsSync is deprecated',
  template:
    'mkdtemp() templates ending with X are not portable. For details see: https://nodejs.org/api/fs.html',
};

/** @type {Set<string>} */
const given = new Set();

/** @param {keyof typeof MESSAGES} name */
export function warnOnce(name) {
  if (given.has(name)) return;
  given.add(name);
  if (name.startsWith('DEP')) process.emitWarning(MESSAGES[name], 'DeprecationWarning', name);
  else process.emitWarning(MESSAGES[name]);
}
