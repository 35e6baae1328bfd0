// JUnit's XML, as CI servers read it.

import os from '../../../os.js';
import { inspect } from '../../util/inspect.js';
import { stripVTControlCharacters } from '../../util/terminal_text.js';

/** @typedef {import('../tally.js').TestEvent} TestEvent */
/** @typedef {{ xml: string[], tests: number, failures: number, skipped: number }} Level */

/** @type {Record<string, string>} */
const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\n': '&#10;' };

/** @param {unknown} text XML has no way to write most control characters. */
const printable = (text) =>
  stripVTControlCharacters(String(text)).replace(/[\0-\x08\v\f\x0e-\x1f]/g, '');

/** @type {(text: unknown, special: RegExp) => string} */
const escape = (text, special) =>
  printable(text).replace(special, (character) => ENTITIES[character]);

/** @type {(depth: number, name: string, attributes: object, content?: string) => string} */
function element(depth, name, attributes, content = '') {
  const indent = '\t'.repeat(depth);
  const listed = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${escape(value, /[&<>"\n]/g)}"`);
  const start = `${indent}<${name}${listed.join('')}`;
  return content === '' ? `${start}/>\n` : `${start}>\n${content}${indent}</${name}>\n`;
}

/** @returns {Level} */
const emptyLevel = () => ({ xml: [], tests: 0, failures: 0, skipped: 0 });

/** @type {(data: TestEvent['data'], inside: Level) => string} */
function resultElement({ name, nesting, details, skip, todo, file, classname = 'test' }, inside) {
  const depth = nesting + 1;
  const { error } = details;
  const time = (details.duration_ms / 1000).toFixed(6);
  const { xml, ...counts } = inside;
  if (counts.tests > 0) {
    const attributes = {
      name,
      time,
      disabled: 0,
      errors: 0,
      ...counts,
      timestamp: new Date(Date.now() - details.duration_ms).toISOString(),
      hostname: os.hostname(),
    };
    return element(depth, 'testsuite', attributes, xml.join(''));
  }
  if (skip || todo)
    xml.push(
      element(depth + 1, 'skipped', { type: skip ? 'skipped' : 'todo', message: skip || todo }),
    );
  if (error) {
    const attributes = { type: error.failureType, message: error.message.trim() };
    xml.push(element(depth + 1, 'failure', attributes, `${escape(inspect(error), /[&<>]/g)}\n`));
  }
  return element(
    depth,
    'testcase',
    { name, time, classname, file, failure: error?.message },
    xml.join(''),
  );
}

export class JunitFormat {
  /** The document, and each test that has started and not ended. */
  #levels = [emptyLevel()];

  /** @param {TestEvent} event */
  format({ type, data }) {
    if (type === 'test:start') {
      this.#levels.push(emptyLevel());
    } else if (type === 'test:pass' || type === 'test:fail') {
      const inside = /** @type {Level} */ (this.#levels.pop());
      const level = this.#levels[this.#levels.length - 1];
      level.xml.push(resultElement(data, inside));
      level.tests++;
      if (type === 'test:fail') level.failures++;
      if (data.skip || data.todo) level.skipped++;
    } else if (type === 'test:diagnostic' || type === 'test:log') {
      const comment = printable(data.message).replaceAll('--', '&#45;&#45;');
      this.#levels.at(-1)?.xml.push(`${'\t'.repeat(data.nesting + 1)}<!-- ${comment} -->\n`);
    }
    return '';
  }

  end() {
    return `<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n${this.#levels[0].xml.join('')}</testsuites>\n`;
  }
}
