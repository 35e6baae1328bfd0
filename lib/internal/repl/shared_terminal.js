// Lets a prompt share its terminal with whatever timers and servers print.

import { nextTick } from '../loop/ticks.js';
import { byDistance, toPosition } from '../readline/cursor.js';
import { kEditor } from '../readline/interface.js';

const [PASTE_ON, PASTE_OFF] = ['\x1b[?2004h', '\x1b[?2004l'];

export class SharedTerminal {
  /** What has been printed of a line that is not ended. The prompt is then on the row below. */
  #unended = '';
  #isBelowUnended = false;
  #marksPastes = false;
  #repl;

  /**
   * @param {any} repl
   * @param {any[]} streams All that write to the terminal.
   */
  constructor(repl, streams) {
    this.#repl = repl;
    const { output } = repl;
    const writeDirectly = output.write.bind(output);
    this.write = writeDirectly;
    for (const stream of streams) {
      const { write } = stream;
      /** @param {any[]} args */
      stream.write = (...args) => {
        this.#makeRoom(`${args[0]}`);
        return write.apply(stream, args);
      };
    }
    const editor = repl[kEditor];
    editor.screen.write = writeDirectly;
    editor.onShow = () => this.#onShow();
    editor.onLeave = () => this.release();
    repl._writeToOutput = writeDirectly;
  }

  /** @param {string} text It is about to be printed. */
  #makeRoom(text) {
    const editor = this.#repl[kEditor];
    if (text === '') return;
    if (editor.isShown) {
      editor.hide();
      const { cols } = editor.screen.positionAfter(this.#unended);
      if (this.#isBelowUnended && cols > 0) this.write(byDistance(0, -1) + toPosition(cols));
      this.#isBelowUnended = false;
      nextTick(() => editor.isShown || editor.refresh());
    }
    const lineStart = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
    this.#unended = lineStart > 0 ? text.slice(lineStart) : this.#unended + text;
  }

  #onShow() {
    if (!this.#marksPastes) this.write(PASTE_ON);
    this.#marksPastes = true;
    if (this.#unended === '' || this.#isBelowUnended) return;
    this.#isBelowUnended = true;
    this.write('\r\n');
  }

  /** Leaves the terminal as other programs expect it. */
  release() {
    if (this.#marksPastes) this.write(PASTE_OFF);
    this.#marksPastes = this.#isBelowUnended = false;
    this.#unended = '';
  }
}
