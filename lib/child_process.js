import defer * as children from './internal/child_process/child.js';
import defer * as collecting from './internal/child_process/exec.js';
import defer * as spawning from './internal/child_process/spawn.js';
import { execFileSync, execSync, spawnSync } from './internal/child_process/sync.js';
import { defineLazyProperty } from './internal/lazy_property.js';

// The forms that wait need no streams, so the others load when they are first asked for.
/** @type {Record<string, any>} */
const childProcess = { execFileSync, execSync, spawnSync };
defineLazyProperty(childProcess, 'ChildProcess', () => children.ChildProcess);
defineLazyProperty(childProcess, 'exec', () => collecting.exec);
defineLazyProperty(childProcess, 'execFile', () => collecting.execFile);
defineLazyProperty(childProcess, 'fork', () => spawning.fork);
defineLazyProperty(childProcess, 'spawn', () => spawning.spawn);

export default childProcess;
