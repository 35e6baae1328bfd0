// Runs once, while the snapshot is built. What it imports is in every instance from the start and
// adds to every start-up, so the list stays short.

import { defineProcessMembers } from '../process/members.js';
import { prepareStackTrace } from '../stack_trace.js';
import { defineGlobals } from './globals.js';
import './start.js';
import '../main/start_main.js';

defineProcessMembers();
defineGlobals();
Object.defineProperty(Error, 'prepareStackTrace', {
  value: prepareStackTrace,
  writable: true,
  configurable: true,
});
