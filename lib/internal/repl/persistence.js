// `repl.setupHistory`

import os from '../../os.js';
import path from '../../path.js';
import { clearImmediate, setImmediate } from '../loop/immediates.js';
import { nextTick } from '../loop/ticks.js';
import { atExit } from '../process/exit.js';
import { HistoryFile } from './history_file.js';

const NOT_KEPT = 'REPL session history will not be persisted.';

/** @type {(repl: any, problem: string) => void} */
function complain(repl, problem) {
  repl._writeToOutput(`\nError: ${problem}\n${NOT_KEPT}\n`);
  repl.displayPrompt(true);
}

/** @type {(repl: any, file: HistoryFile) => void} */
function keepIn(repl, file) {
  /** @type {string[]} */
  const unsaved = [...repl.history];
  /** @type {any} */
  let saving;
  const save = () => {
    clearImmediate(saving);
    saving = undefined;
    try {
      file.add(unsaved.splice(0));
    } catch (/** @type {any} */ error) {
      file.isKept = false;
      complain(repl, `Could not write the history file: ${error.message}`);
    }
    repl.emit('flushHistory');
  };
  repl.history.push(...file.read());
  repl.history.splice(repl.historySize);
  repl.on('history', (/** @type {string[]} */ [newest]) => {
    if (newest !== undefined && unsaved.unshift(newest) > repl.historySize) unsaved.pop();
    // The lines of a paste are saved together.
    saving ??= setImmediate(save);
  });
  repl.once('close', save);
  atExit(() => unsaved.length > 0 && save());
  if (unsaved.length > 0) save();
}

/**
 * @param {any} repl
 * @param {string | undefined} given A blank path keeps no history.
 * @param {string} defaultName In the home folder.
 */
export function persistHistory(repl, given, defaultName) {
  if (given?.trim() === '') return;
  try {
    keepIn(
      repl,
      new HistoryFile(given?.trim() ?? path.join(os.homedir(), defaultName), repl.historySize),
    );
  } catch {
    complain(repl, 'Could not open history file.');
  }
}

/** @type {(repl: any, options: any, callback?: (error: null, repl: any) => void) => void} */
export function setupHistory(repl, options, callback) {
  const settings = typeof options === 'string' ? { filePath: options } : (options ?? {});
  repl.historySize = settings.size ?? repl.historySize;
  repl.removeHistoryDuplicates = settings.removeHistoryDuplicates ?? repl.removeHistoryDuplicates;
  nextTick(() => {
    persistHistory(repl, settings.filePath, '.node_repl_history');
    (settings.onHistoryFileLoaded ?? callback)?.(null, repl);
  });
}
