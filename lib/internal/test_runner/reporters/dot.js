// One character for each test, and then the failures.

import { process } from '../../process/object.js';
import { SpecFormat } from './spec.js';

const SHORTEST_LINE = 20;

export class DotFormat extends SpecFormat {
  #count = 0;
  #failures = '';

  /** @param {import('../tally.js').TestEvent} event */
  format({ type, data }) {
    if (type !== 'test:pass' && type !== 'test:fail') return '';
    if (type === 'test:fail') this.#failures += this.describeFailure(data);
    const width = Math.max(process.stdout.columns ?? 0, SHORTEST_LINE);
    const mark = type === 'test:pass' ? this.paint('green', '.') : this.paint('red', 'X');
    return ++this.#count % width === 0 ? `${mark}\n` : mark;
  }

  end() {
    return this.#failures === ''
      ? '\n'
      : `\n\n${this.paint('red', 'Failed tests:')}\n\n${this.#failures}`;
  }
}
