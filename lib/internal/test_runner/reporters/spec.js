// The default report, for people.

import defer * as path from '../../path/posix.js';
import { process } from '../../process/object.js';
import defer * as inspection from '../../util/inspect.js';
import { causeOf } from '../failure.js';

/** @typedef {import('../tally.js').TestEvent} TestEvent */
/** @typedef {TestEvent['data']} Result */

const CODES = { red: 31, green: 32, yellow: 33, blue: 34, gray: 90 };

/** @param {number} nesting */
const indentation = (nesting) => '  '.repeat(nesting);

/** @param {Result} result */
export function directiveOf({ skip, todo, expectFailure }) {
  const word = skip ? 'SKIP' : todo ? 'TODO' : expectFailure ? 'EXPECTED FAILURE' : undefined;
  const reason = skip || todo || expectFailure;
  return { word, reason: typeof reason === 'string' ? reason : undefined };
}

export class SpecFormat {
  /** @type {Result[]} Tests that have started and whose heading is not yet shown. */
  #unshown = [];
  /** @type {Result[]} */
  #failures = [];
  #hasColors;

  /** @param {boolean} hasColors */
  constructor(hasColors) {
    this.#hasColors = hasColors;
  }

  /** @type {(color: keyof typeof CODES, text: string) => string} */
  paint(color, text) {
    return this.#hasColors ? `\x1b[${CODES[color]}m${text}\x1b[39m` : text;
  }

  /** @param {Result} result */
  #title(result) {
    const { word, reason } = directiveOf(result);
    const { duration_ms: duration, error } = result.details;
    const timing = duration ? ` ${this.paint('gray', `(${duration}ms)`)}` : '';
    const directive = word ? ` # ${reason ?? word}` : '';
    /** @type {[keyof typeof CODES, string]} */
    const [color, symbol] = result.skip
      ? ['gray', '﹣']
      : !error
        ? ['green', '✔']
        : result.todo
          ? ['yellow', '⚠']
          : ['red', '✖'];
    return `${this.paint(color, `${symbol} ${result.name}`)}${timing}${directive}`;
  }

  /** @param {Result} result */
  describeFailure(result) {
    const options = { colors: this.#hasColors, breakLength: Infinity };
    const cause = inspection.inspect(causeOf(result.details.error), options);
    return `${this.#title(result)}\n  ${cause.replaceAll('\n', '\n  ')}\n`;
  }

  /** @param {TestEvent} event */
  format({ type, data }) {
    switch (type) {
      case 'test:start':
        this.#unshown.push(data);
        return '';
      case 'test:pass':
      case 'test:fail': {
        if (type === 'test:fail' && data.details.error?.failureType !== 'subtestsFailed')
          this.#failures.push(data);
        const parents = this.#unshown.splice(0).filter(({ nesting }) => nesting < data.nesting);
        const headings = parents.map(({ nesting, name }) => `${indentation(nesting)}▶ ${name}\n`);
        return `${headings.join('')}${indentation(data.nesting)}${this.#title(data)}\n`;
      }
      case 'test:diagnostic':
      case 'test:log':
        return `${indentation(data.nesting)}${this.paint('blue', `ℹ ${data.message}`)}\n`;
      case 'test:stdout':
      case 'test:stderr':
        return data.message;
      default:
        return '';
    }
  }

  end() {
    if (this.#failures.length === 0) return '';
    const entries = this.#failures.map((result) => {
      const { file, line, column } = result;
      const place = file ? `test at ${path.relative(process.cwd(), file)}:${line}:${column}\n` : '';
      return `\n${place}${this.describeFailure(result)}`;
    });
    return `\n${this.paint('red', '✖ failing tests:')}\n${entries.join('')}`;
  }
}
