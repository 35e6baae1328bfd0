import { notImplemented } from '../internal/errors.js';
import { process } from '../internal/process/object.js';
import { FORMATS } from '../internal/test_runner/reporters/connect.js';
import { shouldColor } from '../internal/util/color_support.js';
import stream from '../stream.js';

/** @typedef {import('../internal/test_runner/tally.js').TestEvent} TestEvent */

/** @param {string} name */
const createFormat = (name) => FORMATS[name](shouldColor(process.stdout));

/** @param {string} name */
function asGenerator(name) {
  return async function* report(/** @type {AsyncIterable<TestEvent>} */ events) {
    const format = createFormat(name);
    for await (const event of events) {
      const text = format.format(event);
      if (text !== '') yield text;
    }
    yield format.end();
  };
}

/** Gives a transform stream, with or without `new`. */
function spec() {
  const format = createFormat('spec');
  return new stream.Transform({
    writableObjectMode: true,
    /** @type {(event: TestEvent, encoding: string, done: Function) => void} */
    transform: (event, _encoding, done) => done(null, format.format(event) || undefined),
    flush: (/** @type {Function} */ done) => done(null, format.end() || undefined),
  });
}

function lcov() {
  throw notImplemented('Test coverage');
}

export default {
  dot: asGenerator('dot'),
  junit: asGenerator('junit'),
  tap: asGenerator('tap'),
  spec,
  lcov,
};
