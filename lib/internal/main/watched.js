// The program's half of --watch: it tells the watcher each file that it loads.

import * as resolver from 'native:resolver';
import fs from '../../fs.js';
import { observeSources } from '../modules/settings.js';
import { process } from '../process/object.js';

/** @param {number} fd */
export function reportLoadsTo(fd) {
  delete process.env.DEVIR_WATCH_FD;
  observeSources((_source, name) => {
    const file = name.startsWith('file:') ? resolver.urlToPath(name) : name;
    if (!file.startsWith('/')) return;
    try {
      fs.appendFileSync(fd, `${file}\0`);
    } catch {
      // The watcher is gone, which is no reason for the program to fail.
    }
  });
}
