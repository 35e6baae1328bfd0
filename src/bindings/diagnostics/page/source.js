// The source around the line of the current step.

import { element, fileName } from './format.js';

const LINES_AROUND = 150;
const LONGEST_LINE = 400;

export class SourceView {
  #sources;
  #list = document.querySelector('#source ol');
  #file;
  #lines = [];

  /** @param {Map<string, string>} sources */
  constructor(sources) {
    this.#sources = sources;
    const [file] = sources.keys();
    if (file !== undefined) this.show({ file, line: 0 });
  }

  /** Without a file it stays on the last one, with no line marked. */
  show({ file = this.#file, line }) {
    if (file === undefined) return;
    if (file !== this.#file) {
      this.#file = file;
      this.#lines = this.#sources.get(file)?.split(/\r\n|[\n\r\u2028\u2029]/) ?? [];
      const remark = this.#lines.length > 0 ? '' : ' (the trace has no copy of it)';
      document.querySelector('#file').textContent = fileName(file) + remark;
    }
    if (Number.isNaN(line)) return this.#list.querySelector('.current')?.removeAttribute('class');

    const first = Math.max(line - LINES_AROUND, 1);
    const toItem = (text, index) =>
      element('li', text.slice(0, LONGEST_LINE) || ' ', first + index === line);
    this.#list.start = first;
    this.#list.replaceChildren(...this.#lines.slice(first - 1, line + LINES_AROUND).map(toItem));
    const top = this.#list.querySelector('.current')?.offsetTop ?? 0;
    this.#list.scrollTop = top - this.#list.clientHeight / 2;
  }
}
