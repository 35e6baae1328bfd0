// Reads the text/event-stream format.

/** @typedef {{ type: string, data: string, lastEventId: string }} StreamEvent */

export class EventStreamParser {
  /** In milliseconds. @type {number | undefined} */
  retry = undefined;
  #nextId;
  #type = '';
  /** @type {string[]} */
  #data = [];
  #partialLine = '';
  #isAfterReturn = false;

  /** @param {string} lastEventId From an earlier connection. */
  constructor(lastEventId) {
    this.lastEventId = this.#nextId = lastEventId;
  }

  /**
   * The events that `text` completes.
   * @param {string} text
   * @returns {Generator<StreamEvent>}
   */
  *read(text) {
    if (text === '') return;
    const start = this.#isAfterReturn && text.startsWith('\n') ? 1 : 0;
    this.#isAfterReturn = text.endsWith('\r');
    const lines = text.slice(start).split(/\r\n?|\n/);
    lines[0] = this.#partialLine + lines[0];
    this.#partialLine = lines.pop() ?? '';
    for (const line of lines) {
      if (line === '') yield* this.#finishEvent();
      else this.#readField(line);
    }
  }

  *#finishEvent() {
    const [type, data] = [this.#type || 'message', this.#data];
    [this.#type, this.#data, this.lastEventId] = ['', [], this.#nextId];
    if (data.length > 0) yield { type, data: data.join('\n'), lastEventId: this.lastEventId };
  }

  /** @param {string} line */
  #readField(line) {
    const [name] = line.split(':', 1);
    const value = line.slice(name.length + 1).replace(/^ /, '');
    if (name === 'data') this.#data.push(value);
    else if (name === 'event') this.#type = value;
    else if (name === 'id' && !value.includes('\0')) this.#nextId = value;
    else if (name === 'retry' && /^\d+$/.test(value)) this.retry = Number(value);
  }
}
