import decoders from '../../string_decoder.js';

const LINE_END = /\r\n?|[\n\u2028\u2029]/g;

/** Cuts input that comes from no terminal into lines. */
export class LineSplitter {
  #decoder = new decoders.StringDecoder('utf8');
  #partial = '';
  /** When the last chunk ended in a carriage return, whose line feed may open the next. */
  #returnTime = 0;
  #owner;
  #onLine;

  /**
   * @param {{ crlfDelay: number }} owner
   * @param {(line: string) => void} onLine
   */
  constructor(owner, onLine) {
    this.#owner = owner;
    this.#onLine = onLine;
  }

  /** @param {any} chunk */
  write(chunk) {
    const text = this.#decoder.write(chunk);
    if (text === '') return;
    const isLate = () => Date.now() - this.#returnTime > this.#owner.crlfDelay;
    let start = this.#returnTime !== 0 && text[0] === '\n' && !isLate() ? 1 : 0;
    const endsInReturn = text.endsWith('\r');
    const isPlain = !text.includes('\r') && !text.includes('\u2028') && !text.includes('\u2029');
    const lines = isPlain ? text : text.replace(LINE_END, '\n');

    // A listener may write more, so what is left over is put aside first.
    let head = this.#partial;
    const last = lines.lastIndexOf('\n');
    this.#partial = last < start ? head + lines.slice(start) : lines.slice(last + 1);
    while (start <= last) {
      const end = lines.indexOf('\n', start);
      this.#onLine(head + lines.slice(start, end));
      head = '';
      start = end + 1;
    }
    this.#returnTime = endsInReturn ? Date.now() : 0;
  }

  /** Gives up the last line, if no line end followed it. */
  takeRest() {
    const rest = this.#partial + this.#decoder.end();
    this.#partial = '';
    return rest;
  }
}
