// The Test Anything Protocol, version 13.

import { inspect } from '../../util/inspect.js';
import { causeOf } from '../failure.js';
import { directiveOf } from './spec.js';

/** @typedef {import('../tally.js').TestEvent} TestEvent */

/** @type {Record<string, string>} */
const ESCAPES = {
  '\b': '\\b',
  '\f': '\\f',
  '\t': '\\t',
  '\n': '\\n',
  '\r': '\\r',
  '\v': '\\v',
  '\\': '\\\\',
  '#': '\\#',
};

/** @param {unknown} text */
const escape = (text) =>
  String(text).replace(/[\b\f\t\n\r\v\\#]/g, (character) => ESCAPES[character]);

/** @type {(indent: string, key: string, value: unknown, ancestors?: unknown[]) => string} */
function yaml(indent, key, value, ancestors = []) {
  const start = `${indent}${/^\w+$/.test(key) ? key : inspect(key)}:`;
  if (value === undefined) return '';
  if (value === null) return `${start} ~\n`;
  if (ancestors.includes(value)) return `${start} <Circular>\n`;
  if (value instanceof Date) return `${start} ${inspect(value)}\n`;
  if (typeof value === 'object') {
    const inner = Object.entries(value).map(([name, item]) =>
      yaml(`${indent}  `, name, item, [...ancestors, value]),
    );
    return `${start}\n${inner.join('')}`;
  }
  if (typeof value !== 'string' || !(value.includes('\n') || key === 'stack')) {
    return `${start} ${inspect(value, { breakLength: Infinity })}\n`;
  }
  return `${start} |-\n${value
    .split(/\r?\n/)
    .map((line) => `${indent}  ${line}\n`)
    .join('')}`;
}

/** @param {TestEvent['data']} result */
function failureFields({ details: { error }, file, line, column }) {
  const cause = causeOf(error);
  const isAssertion = cause?.code === 'ERR_ASSERTION';
  const frames = [...`${cause?.stack}`.matchAll(/^\s+at (.*)$/gm)].map((match) => match[1]);
  return {
    location: file && `${file}:${line}:${column}`,
    failureType: error.failureType,
    exitCode: error.exitCode,
    signal: error.signal,
    error: error.message,
    code: cause?.code ?? error.code,
    name: cause instanceof Error && cause.name !== 'Error' ? cause.name : undefined,
    ...(isAssertion && {
      expected: cause.expected,
      actual: cause.actual,
      operator: cause.operator,
    }),
    stack: frames.join('\n') || undefined,
  };
}

/** @type {(indent: string, data: TestEvent['data']) => string} */
function testPoint(indent, data) {
  const { duration_ms, type, error } = data.details;
  const { word, reason } = directiveOf(data);
  const directive = word ? ` # ${word}${reason ? ` ${escape(reason)}` : ''}` : '';
  const fields = Object.entries({ duration_ms, type, ...(error && failureFields(data)) });
  const block = fields.map(([key, value]) => yaml(`${indent}  `, key, value)).join('');
  const line = `${error ? 'not ok' : 'ok'} ${data.testNumber} - ${escape(data.name)}${directive}`;
  return `${indent}${line}\n${indent}  ---\n${block}${indent}  ...\n`;
}

/** @param {TestEvent} event */
function lines({ type, data }) {
  const indent = '    '.repeat(data.nesting ?? 0);
  switch (type) {
    case 'test:start':
      return `${indent}# Subtest: ${escape(data.name)}\n`;
    case 'test:pass':
    case 'test:fail':
      return testPoint(indent, data);
    case 'test:plan':
      return `${indent}1..${data.count}\n`;
    case 'test:diagnostic':
    case 'test:log':
      return `${indent}# ${escape(data.message)}\n`;
    case 'test:stdout':
    case 'test:stderr':
      return `${data.message}`
        .split(/\r?\n/)
        .filter(Boolean)
        .map((line) => `# ${escape(line)}\n`)
        .join('');
    default:
      return '';
  }
}

export class TapFormat {
  #header = 'TAP version 13\n';

  /** @param {TestEvent} event */
  format(event) {
    return this.end() + lines(event);
  }

  end() {
    const header = this.#header;
    this.#header = '';
    return header;
  }
}
