// Edits `rl.line` on a terminal. Programs read and set `rl.line` and `rl.cursor` themselves, so
// the editor keeps no copy of them.

import { process } from '../process/object.js';
import defer * as inspection from '../util/inspect.js';
import { commonPrefix, inColumns } from './completion.js';
import { CLEAR_DOWN, toPosition } from './cursor.js';
import { History } from './history.js';
import { chordOf, commandFor } from './key_bindings.js';
import { hasMoreKeys } from './keys.js';
import { Screen } from './screen.js';

/** @import { Key } from './keys.js' */
/** @typedef {{ line: string, cursor: number }} Snapshot */

const KILL_RING_SIZE = 32;
const UNDO_DEPTH = 2048;
const BROWSING = ['up', 'down', 'C-p', 'C-n'];

export class LineEditor {
  /** The key before the one being handled. */
  previousChord = '';
  #returnTime = 0;
  /** @type {string[]} The newest first. */
  #killRing = [];
  /** @type {Snapshot[]} */
  #undos = [];
  /** @type {Snapshot[]} */
  #redos = [];

  /** @param {any} rl */
  constructor(rl) {
    this.rl = rl;
    this.screen = new Screen(rl);
    this.history = new History(rl);
  }

  /** Whether the key being handled is part of a paste. */
  get isInBurst() {
    return hasMoreKeys(this.rl.input);
  }

  /** @type {(typed: unknown, key: Key) => void} */
  handle(typed, key) {
    const chord = chordOf(key);
    const command = commandFor(chord);
    const isSecondHalf =
      chord === 'enter' &&
      this.previousChord === 'return' &&
      Date.now() - this.#returnTime <= this.rl.crlfDelay;
    if (!BROWSING.includes(chord)) this.history.stopBrowsing();
    if (chord === 'return') this.#returnTime = Date.now();
    try {
      if (isSecondHalf) return;
      if (command) command(this);
      else if (typeof typed === 'string' && !key.ctrl && !key.meta) this.type(typed);
    } finally {
      this.previousChord = chord;
    }
  }

  /** @param {string} text */
  type(text) {
    for (const [index, part] of text.split(/\r\n|\n|\r/).entries()) {
      if (index > 0) this.enter();
      if (part !== '') this.insert(part);
    }
  }

  /** @param {import('./text.js').Motion} motion */
  reach(motion) {
    return motion(this.rl.line, this.rl.cursor);
  }

  refresh() {
    const { _prompt: prompt, line, cursor } = this.rl;
    this.screen.draw(prompt + line, prompt + line.slice(0, cursor));
  }

  /** @param {number} index */
  moveTo(index) {
    if (index === this.rl.cursor) return;
    this.rl.cursor = index;
    this.rl._refreshLine();
  }

  /** @param {Snapshot} snapshot */
  restore({ line, cursor }) {
    Object.assign(this.rl, { line, cursor });
    this.rl._refreshLine();
  }

  /** @type {(start: number, end: number, text: string) => void} */
  #splice(start, end, text) {
    const { rl } = this;
    const { line, cursor } = rl;
    // A paste is undone as a whole.
    if (!this.isInBurst || this.#undos.length === 0) this.#undos.push({ line, cursor });
    if (this.#undos.length > UNDO_DEPTH) this.#undos.shift();
    this.#redos.length = 0;
    rl.line = start === line.length ? line + text : line.slice(0, start) + text + line.slice(end);
    rl.cursor = start + text.length;
  }

  /** @type {(start: number, end: number, text: string) => void} */
  replace(start, end, text) {
    if (start === end && text === '') return;
    this.#splice(start, end, text);
    this.rl._refreshLine();
  }

  /** @type {(index: number, text: string) => void} */
  replaceUpTo(index, text) {
    this.replace(Math.min(index, this.rl.cursor), Math.max(index, this.rl.cursor), text);
  }

  /** @param {string} text */
  insert(text) {
    const { rl } = this;
    if (rl.cursor < rl.line.length) return this.replace(rl.cursor, rl.cursor, text);
    this.#splice(rl.line.length, rl.line.length, text);
    this.echo(text);
  }

  /** @param {string} text It has been added at the end of the line. */
  echo(text) {
    const { rl } = this;
    const rowsBefore = rl.prevRows ?? 0;
    const { rows, cols } = this.screen.noteCursor(rl._prompt + rl.line);
    rl._writeToOutput(text);
    // At the edge the cursor stays on its row until something more is written.
    if (rows > rowsBefore && cols === 0) this.screen.control(' \r');
  }

  /** @param {number} index */
  kill(index) {
    const { line, cursor } = this.rl;
    if (index === cursor) return;
    this.#killRing.unshift(line.slice(Math.min(index, cursor), Math.max(index, cursor)));
    this.#killRing.splice(KILL_RING_SIZE);
    this.replaceUpTo(index, '');
  }

  yank() {
    if (this.#killRing.length > 0) this.insert(this.#killRing[0]);
  }

  yankOlder() {
    const ring = this.#killRing;
    if (ring.length < 2 || !['C-y', 'M-y'].includes(this.previousChord)) return;
    const [yanked] = ring.splice(0, 1);
    ring.push(yanked);
    this.replaceUpTo(this.rl.cursor - yanked.length, ring[0]);
  }

  undo() {
    this.#travel(this.#undos, this.#redos);
  }

  redo() {
    this.#travel(this.#redos, this.#undos);
  }

  /** @type {(from: Snapshot[], to: Snapshot[]) => void} */
  #travel(from, to) {
    const snapshot = from.pop();
    if (snapshot === undefined) return;
    to.push({ line: this.rl.line, cursor: this.rl.cursor });
    this.restore(snapshot);
  }

  /** @param {1 | -1} direction */
  browse(direction) {
    const line = this.history.browse(direction);
    if (line !== undefined) this.restore({ line, cursor: line.length });
  }

  /** Leaves the line on the screen and starts an empty one below it. */
  leaveLine() {
    const { rl } = this;
    this.moveTo(rl.line.length);
    rl._writeToOutput('\r\n');
    this.screen.forget();
    Object.assign(rl, { line: '', cursor: 0 });
    this.#undos.length = this.#redos.length = 0;
  }

  enter() {
    const { line } = this.rl;
    this.history.add(line);
    this.leaveLine();
    this.rl._onLine(line);
  }

  tab() {
    const { rl } = this;
    if (typeof rl.completer !== 'function' || this.isInBurst) return this.insert('\t');
    const lists = this.previousChord === 'tab';
    rl.pause();
    rl._complete(
      rl.line.slice(0, rl.cursor),
      (/** @type {unknown} */ error, /** @type {any} */ answer) => {
        if (rl.closed) return;
        rl.resume();
        if (error) rl._writeToOutput(`Tab completion error: ${inspection.inspect(error)}`);
        else if (answer?.[0]?.length > 0) this.complete(answer[0], answer[1] ?? '', lists);
      },
    );
  }

  /** @type {(completions: string[], stem: string, lists: boolean) => void} */
  complete(completions, stem, lists) {
    const prefix = commonPrefix(completions.filter(Boolean));
    if (prefix.startsWith(stem) && prefix !== stem) this.insert(prefix.slice(stem.length));
    else if (!stem.startsWith(prefix)) this.replaceUpTo(this.rl.cursor - stem.length, prefix);
    else if (lists) this.showBelow(this.listing(completions));
  }

  /** @param {string[]} completions */
  listing(completions) {
    return inColumns(completions, this.rl.columns);
  }

  /** @param {string} text It goes under the line, which is then drawn again. */
  showBelow(text) {
    const { line, cursor } = this.rl;
    this.leaveLine();
    this.rl._writeToOutput(text);
    this.restore({ line, cursor });
  }

  clearScreen() {
    this.screen.control(toPosition(0, 0) + CLEAR_DOWN);
    this.screen.forget();
    this.rl._refreshLine();
  }

  interrupt() {
    if (!this.rl.emit('SIGINT')) this.rl._abandon('Aborted with Ctrl+C');
  }

  endInput() {
    this.rl._abandon('Aborted with Ctrl+D');
  }

  suspend() {
    const { rl } = this;
    if (rl.emit('SIGTSTP')) return;
    process.once('SIGCONT', () => {
      rl.pause();
      rl.emit('SIGCONT');
      rl._setRawMode(true);
      this.screen.forget();
      rl._refreshLine();
    });
    rl._setRawMode(false);
    process.kill(process.pid, 'SIGTSTP');
  }
}
