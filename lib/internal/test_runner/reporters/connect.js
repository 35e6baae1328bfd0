// Sends events to the reporters that the command line names.

import defer * as fs from '../../../fs.js';
import defer * as stream from '../../../stream.js';
import defer * as urls from '../../../url.js';
import { invalidArgValue } from '../../errors.js';
import { flagValues } from '../../flags.js';
import { importModule } from '../../modules/loader.js';
import defer * as path from '../../path/posix.js';
import { process } from '../../process/object.js';
import { shouldColor } from '../../util/color_support.js';
import defer * as dot from './dot.js';
import defer * as junit from './junit.js';
import { SpecFormat } from './spec.js';
import defer * as tap from './tap.js';

/** @typedef {import('../tally.js').TestEvent} TestEvent */
/** @typedef {{ format(event: TestEvent): string, end(): string }} Format */
/** @typedef {{ write(event: TestEvent): void, end(): Promise<void> | void }} Connection */
/** @typedef {{ write(chunk: string | Uint8Array): void, hasColors: boolean }} Destination */

/** @type {Record<string, (hasColors: boolean) => Format>} */
export const FORMATS = {
  spec: (hasColors) => new SpecFormat(hasColors),
  dot: (hasColors) => new dot.DotFormat(hasColors),
  tap: () => new tap.TapFormat(),
  junit: () => new junit.JunitFormat(),
};

/** @param {string} name @returns {Destination} */
export function openDestination(name) {
  if (name === 'stdout' || name === 'stderr') {
    // Bound now, so that a test that mocks the stream does not swallow the report.
    return {
      write: process[name].write.bind(process[name]),
      hasColors: shouldColor(process[name]),
    };
  }
  const { openSync, writeFileSync } = fs.default;
  const fd = openSync(name, 'w');
  return { write: (chunk) => writeFileSync(fd, chunk), hasColors: false };
}

/** @type {(format: Format, destination: Destination) => Connection} */
function connectFormat(format, destination) {
  /** @param {string} text */
  const write = (text) => void (text !== '' && destination.write(text));
  return { write: (event) => write(format.format(event)), end: () => write(format.end()) };
}

/** @type {(specifier: string, events: any, destination: Destination) => Promise<void>} */
async function runCustomReporter(specifier, events, destination) {
  const { pathToFileURL } = urls.default;
  const target = path.isAbsolute(specifier) ? pathToFileURL(specifier).href : specifier;
  const exported = await importModule(target, pathToFileURL(`${process.cwd()}/`).href);
  let reporter = exported.default ?? exported;
  if (reporter.prototype && Object.hasOwn(reporter.prototype, 'constructor'))
    reporter = new reporter();
  const output = typeof reporter === 'function' ? reporter(events) : events.pipe(reporter);
  for await (const chunk of (await output) ?? []) destination.write(chunk);
}

/** @type {(name: string, destination: Destination) => Connection} */
function connect(name, destination) {
  if (Object.hasOwn(FORMATS, name))
    return connectFormat(FORMATS[name](destination.hasColors), destination);
  const events = new stream.default.Readable({ objectMode: true, read() {} });
  const finished = runCustomReporter(name, events, destination).catch(failRun);
  return {
    write: (event) => void events.push(event),
    end() {
      events.push(null);
      return finished;
    },
  };
}

/** Node's exit code for a failure in the handling of failures. */
const REPORTER_FAILED = 7;

/** @param {any} error */
function failRun(error) {
  process.stderr.write(`${error?.stack ?? error}\n`);
  process.exit(REPORTER_FAILED);
}

/** @returns {Connection} */
export function connectReporters() {
  const names = flagValues('--test-reporter');
  const destinations = flagValues('--test-reporter-destination');
  if (names.length === 0 && destinations.length === 0) names.push('spec');
  if (names.length === 1 && destinations.length === 0) destinations.push('stdout');
  if (names.length !== destinations.length) {
    throw invalidArgValue(
      '--test-reporter',
      names,
      "must match the number of specified '--test-reporter-destination'",
    );
  }
  const connections = names.map((name, index) =>
    connect(name, openDestination(destinations[index])),
  );
  return {
    write(event) {
      for (const connection of connections) connection.write(event);
    },
    async end() {
      await Promise.all(connections.map((connection) => connection.end()));
    },
  };
}
