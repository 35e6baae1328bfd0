// The REPL's line editor: input of several lines, colours, suggestions, search and paste.

import { chordOf } from '../readline/key_bindings.js';
import { LineEditor } from '../readline/line_editor.js';
import { characterLeft, lineEnd, lineStart } from '../readline/text.js';
import { HistorySearch } from './history_search.js';
import { CONTINUATION_PROMPT } from './session.js';
import defer * as tokens from './tokens.js';

/** @import { Key } from '../readline/keys.js' */
/** @import { Session } from './session.js' */

const INDENT = '  ';
const MOST_LISTED = 300;
const TAKES_SUGGESTION = ['right', 'end', 'C-f', 'C-e'];

export class CodeEditor extends LineEditor {
  /** Whether the prompt is on the screen, with the cursor in it. */
  isShown = false;
  /** Called before the prompt is drawn. */
  onShow = () => {};
  /** Called once the prompt has been left behind. */
  onLeave = () => {};
  /** Whether the screen is behind, because drawing waits for the end of a paste. */
  #isStale = false;
  #suggestion = '';
  /** @type {HistorySearch | null} */
  #search = null;
  /** @type {string[] | null} The keys so far of a bracketed paste. */
  #pasted = null;
  #session;

  /**
   * @param {any} repl
   * @param {Session} session
   */
  constructor(repl, session) {
    super(repl);
    this.#session = session;
  }

  /** @type {(typed: unknown, key: Key) => void} */
  handle(typed, key) {
    const chord = chordOf(key);
    if (this.#session.isBusy && chord === 'C-c') this.#session.abandon();
    else this.#session.inTurn(() => this.#handleInTurn(typed, key, chord));
  }

  /** @type {(typed: unknown, key: Key, chord: string) => void} */
  #handleInTurn(typed, key, chord) {
    if (chord !== 'C-c') this.#session.isAboutToExit = false;
    const isTaken =
      this.#handlePaste(key, chord) ||
      this.#handleSearch(typed, key, chord) ||
      this.#handleOwn(chord);
    if (!isTaken) super.handle(typed, key);
    if (this.#isStale && this.#pasted === null && !this.isInBurst) this.refresh();
  }

  /** @type {(key: Key, chord: string) => boolean} */
  #handlePaste(key, chord) {
    if (chord === 'paste-start') this.#pasted = [];
    else if (this.#pasted === null) return false;
    else if (chord !== 'paste-end') this.#pasted.push(key.sequence ?? '');
    else {
      const text = this.#pasted
        .join('')
        .replace(/\r\n?/g, '\n')
        .replace(/[\0-\b\v-\x1f\x7f]/g, '');
      this.#pasted = this.#search = null;
      this.replaceUpTo(this.rl.cursor, text);
    }
    return true;
  }

  /** @type {(typed: unknown, key: Key, chord: string) => boolean} */
  #handleSearch(typed, key, chord) {
    const search = this.#search;
    if (search === null) {
      if (chord !== 'C-r') return false;
      this.#search = new HistorySearch(this.rl);
    } else if (chord === 'C-r' || chord === 'C-s') search.step(chord === 'C-r' ? 1 : -1);
    else if (chord === 'backspace') {
      search.setQuery(search.query.slice(0, characterLeft(search.query, search.query.length)));
    } else if (typeof typed === 'string' && typed >= ' ' && !key.meta)
      search.setQuery(search.query + typed);
    else {
      const isCancelled = chord === 'C-c' || chord === 'C-g';
      this.#search = null;
      this.restore(isCancelled ? search.original : this.rl);
      return isCancelled;
    }
    this.refresh();
    return true;
  }

  /** @param {string} chord */
  #handleOwn(chord) {
    const { rl } = this;
    const isAtEnd = rl.cursor === rl.line.length;
    if (TAKES_SUGGESTION.includes(chord) && isAtEnd && this.#suggestion !== '' && !this.#isStale) {
      this.insert(this.#suggestion);
    } else if (chord === 'M-return' || chord === 'M-enter') this.#breakLine();
    else if (chord === 'C-d' && rl.editorMode && isAtEnd) this.#finishEditorMode();
    else if ((chord === 'up' || chord === 'down') && this.#moveVertically(chord === 'up'))
      return true;
    else return false;
    return true;
  }

  /** @param {boolean} isUp */
  #moveVertically(isUp) {
    const { line, cursor, historyIndex } = this.rl;
    const [start, end] = [lineStart(line, cursor), lineEnd(line, cursor)];
    // An entry that has just been recalled is stepped over as a whole.
    const isBrowsing = historyIndex !== -1 && ['up', 'down'].includes(this.previousChord);
    if (isBrowsing || (isUp ? start === 0 : end === line.length)) return false;
    const target = isUp ? lineStart(line, start - 1) : end + 1;
    const index = Math.min(target + cursor - start, lineEnd(line, target));
    this.moveTo(index === target ? index : characterLeft(line, index + 1));
    return true;
  }

  /** @param {string} text */
  insert(text) {
    const { line, cursor } = this.rl;
    const closesBlock = /^[)\]}]$/.test(text) && !this.isInBurst;
    const indentation = closesBlock ? line.slice(lineStart(line, cursor), cursor) : '';
    if (/^ {2,}$/.test(indentation)) this.replaceUpTo(cursor - INDENT.length, text);
    else super.insert(text);
  }

  /** @param {string} text */
  echo(text) {
    if (this.rl.useColors || this.#isStale || this.rl.line.includes('\n')) this.refresh();
    else super.echo(text);
  }

  #breakLine() {
    const { line, cursor } = this.rl;
    // Pasted code brings its own indentation.
    const isTyped = !this.isInBurst && !this.#isStale && this.rl.input.isTTY;
    const current = isTyped ? line.slice(lineStart(line, cursor), cursor) : '';
    const deeper = /[([{]\s*$/.test(current) ? INDENT : '';
    const indentation =
      isTyped && !tokens.endsInText(line.slice(0, cursor)) ? /^\s*/.exec(current) + deeper : '';
    this.replaceUpTo(cursor, `\n${indentation}`);
  }

  enter() {
    const { rl } = this;
    const mayContinue =
      rl.eval === this.#session.evaluator.evaluate &&
      this.#session.buffered === '' &&
      !/^\s*\.[A-Za-z]/.test(rl.line);
    if (rl.editorMode || (mayContinue && this.#session.evaluator.read(`${rl.line}\n`).isUnfinished))
      this.#breakLine();
    else super.enter();
  }

  #finishEditorMode() {
    const { line } = this.rl;
    this.history.add(line.trimEnd());
    this.leaveLine();
    this.rl.editorMode = false;
    this.#session.evaluateWhole(line);
  }

  tab() {
    const { line, cursor } = this.rl;
    const start = lineStart(line, cursor);
    if (start > 0 && !this.isInBurst && line.slice(start, cursor).trim() === '')
      this.insert(INDENT);
    else super.tab();
  }

  /** @type {(completions: string[], stem: string) => void} */
  complete(completions, stem) {
    super.complete(completions, stem, completions.length > 1);
  }

  /** @param {string[]} completions */
  listing(completions) {
    const hidden = completions.length - MOST_LISTED;
    if (hidden <= 0) return super.listing(completions);
    return `${super.listing(completions.slice(-MOST_LISTED))}... and ${hidden} more\r\n`;
  }

  #findSuggestion() {
    const { line, cursor, history, useColors } = this.rl;
    if (!useColors || this.#search || line.trim() === '' || cursor < line.length) return '';
    /** @type {string | undefined} */
    const entry = history.find(
      (/** @type {string} */ each) => each.startsWith(line) && !each.includes('\r'),
    );
    return (entry ?? '').slice(line.length);
  }

  /**
   * The lines around the cursor that fit on the screen. A cursor cannot go back above its top.
   * @returns {[start: number, end: number]}
   */
  #visibleRange() {
    const { line, cursor, output, _prompt: prompt } = this.rl;
    /** @type {(start: number, end: number) => number} */
    const height = (start, end) =>
      this.screen.positionAfter(prompt + line.slice(start, end)).rows + 1;
    let [start, end] = [lineStart(line, cursor), lineEnd(line, cursor)];
    let room = (output?.rows || Infinity) - 1 - height(start, end);
    for (let canGrow = true; canGrow; ) {
      const above = start > 0 ? height(lineStart(line, start - 1), start - 1) : Infinity;
      const growsUp = start > 0 && above <= room;
      if (growsUp) [start, room] = [lineStart(line, start - 1), room - above];
      const below = end < line.length ? height(end + 1, lineEnd(line, end + 1)) : Infinity;
      const growsDown = end < line.length && below <= room;
      if (growsDown) [end, room] = [lineEnd(line, end + 1), room - below];
      canGrow = growsUp || growsDown;
    }
    return [start, end];
  }

  /** @type {(start: number, end: number, cursor: number) => void} */
  #draw(start, end, cursor) {
    const { line, useColors, editorMode, _prompt: ownPrompt } = this.rl;
    const continuation = editorMode ? '' : CONTINUATION_PROMPT;
    const prompt = this.#search?.prompt ?? (start === 0 ? ownPrompt : continuation);
    /** @param {string} text */
    const framed = (text) =>
      prompt + text.replaceAll('\n', `\n${continuation}`).replaceAll('\t', INDENT);
    const visible = line.slice(start, end);
    const isCode = useColors && visible !== '' && !/^\.[A-Za-z]/.test(line);
    const suggestion = this.#suggestion && `\x1b[2m${this.#suggestion}\x1b[22m`;
    const text = isCode ? tokens.highlight(visible, line.slice(0, start)) : visible;
    this.onShow();
    this.screen.draw(framed(text) + suggestion, framed(line.slice(start, cursor)));
    this.#isStale = false;
    this.isShown = true;
  }

  refresh() {
    this.#isStale = true;
    if (this.isInBurst || this.#session.isBusy || this.rl.closed) return;
    this.#suggestion = this.#findSuggestion().slice(0, this.rl.columns * 2);
    this.#draw(...this.#visibleRange(), this.rl.cursor);
  }

  /** Takes the prompt off the screen, to make room for other output. */
  hide() {
    this.isShown = false;
    this.screen.erase();
  }

  showWhole() {
    const { line, cursor } = this.rl;
    if (!this.#isStale && this.#suggestion === '' && cursor === line.length && !line.includes('\n'))
      return;
    this.#suggestion = '';
    this.#draw(0, line.length, line.length);
  }

  leaveLine() {
    this.showWhole();
    this.rl.cursor = this.rl.line.length;
    this.isShown = false;
    this.onLeave();
    super.leaveLine();
  }
}
