// --cpu-prof

import * as profiler from 'native:profiler';
import { printError } from 'native:runtime';
import fs from '../../fs.js';
import path from '../../path.js';
import { flagValue } from '../flags.js';
import { atExit, ruleOutSuccess } from '../process/exit.js';
import { process } from '../process/object.js';
import { fail } from './fail.js';

function defaultName() {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  const stamp = local.slice(0, 19).replace(/[-:]/g, '').replace('T', '.');
  return `CPU.${stamp}.${process.pid}.0.001.cpuprofile`;
}

export function profileUntilExit() {
  const interval = Number(flagValue('--cpu-prof-interval') ?? 1000);
  if (!(interval >= 1 && interval < 2 ** 31)) fail('--cpu-prof-interval takes microseconds');
  const name = flagValue('--cpu-prof-name')?.replaceAll(/\$\{pid\}/g, `${process.pid}`);
  const file = path.resolve(flagValue('--cpu-prof-dir') ?? '.', name ?? defaultName());
  const id = profiler.start(Math.floor(interval));

  atExit(() => {
    try {
      const profile = profiler.stop(id);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, profile);
    } catch (/** @type {any} */ error) {
      printError(`Cannot write the CPU profile: ${error.message}\n`);
      ruleOutSuccess();
    }
  });
}
