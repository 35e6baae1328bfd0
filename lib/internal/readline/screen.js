// Draws a prompt and the line being edited, and knows where the cursor was left.

import { byDistance, CLEAR_DOWN, toPosition } from './cursor.js';
import { positionAfter } from './text.js';

export class Screen {
  /** All that is drawn before the cursor. */
  #head = '';
  #rl;

  /** @param {any} rl */
  constructor(rl) {
    this.#rl = rl;
  }

  /** @param {string} text */
  positionAfter(text) {
    return positionAfter(text, this.#rl.columns, this.#rl.tabSize);
  }

  /** @param {string} sequence */
  control(sequence) {
    if (sequence !== '') this.write(sequence);
  }

  /** @param {string} text */
  write(text) {
    this.#rl.output?.write(text);
  }

  /** Removes what was drawn, and leaves the cursor where it began. */
  erase() {
    this.control(byDistance(0, -this.#rl.prevRows || 0));
    this.control(toPosition(0));
    this.control(CLEAR_DOWN);
    this.forget();
  }

  /** Leaves what was drawn on the screen, as other output. */
  forget() {
    this.#rl.prevRows = 0;
    this.#head = '';
  }

  /**
   * @param {string} text
   * @param {string} head The part of it that is before the cursor. It needs no colours.
   */
  draw(text, head) {
    const rl = this.#rl;
    const end = this.positionAfter(text);
    // A terminal that gets it all at once does not flicker.
    const isBatched = rl.output?.isTTY && rl.output.cork;
    if (isBatched) rl.output.cork();
    this.erase();
    rl._writeToOutput(text);
    // At the edge the cursor stays on its row until something more is written.
    if (end.cols === 0 && end.rows > 0 && !text.endsWith('\n')) rl._writeToOutput(' ');
    const cursor = this.noteCursor(head);
    this.control(toPosition(cursor.cols));
    this.control(byDistance(0, cursor.rows - end.rows));
    if (isBatched) rl.output.uncork();
  }

  /** @param {string} head What is now before the cursor. */
  noteCursor(head) {
    const position = this.positionAfter(head);
    this.#head = head;
    this.#rl.prevRows = position.rows;
    return position;
  }

  /** A terminal wraps its rows anew when its width changes, and the cursor moves with them. */
  onResize() {
    this.noteCursor(this.#head);
  }
}
