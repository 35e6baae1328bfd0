// Calls that fail.
'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const net = require('node:net');
const zlib = require('node:zlib');
const { inFlight, repeat } = require('../harness.cjs');

/** Calls `fail` `count` times, and sums the lengths of the errors' codes. */
const failing = (count, fail) =>
  repeat(count, (i) => {
    try {
      return fail(i);
    } catch (error) {
      return error.code.length;
    }
  });

module.exports = {
  'errors/argument': () => () => failing(30_000, (i) => Buffer.alloc(`${i}`)),
  'errors/url': () => () => failing(30_000, (i) => new URL(`http://bad host/${i}`)),
  'errors/read-file': (dir) => () =>
    inFlight(10_000, 8, (i) =>
      fs.promises.readFile(`${dir}/${i}`).catch(({ code }) => code.length),
    ),
  'errors/require': () => () => failing(3000, (i) => require(`not-installed-${i % 50}`)),
  'errors/assert': () => () =>
    failing(3000, (i) => assert.deepStrictEqual({ id: i, tags: ['a'] }, { id: i, tags: ['b'] })),
  'errors/gunzip': () => () => failing(8000, () => zlib.gunzipSync('this is no archive')),
  'errors/connect': (dir) => () =>
    inFlight(
      5000,
      8,
      () => new Promise((resolve) => net.connect(`${dir}/none`).on('error', () => resolve(1))),
    ),
  'errors/abort': () => () =>
    inFlight(10_000, 1, () => {
      const controller = new AbortController();
      const waiting = require('node:timers/promises').setTimeout(1000, 0, controller);
      controller.abort();
      return waiting.catch(({ code }) => code.length);
    }),
  'errors/open-sync': (dir) => () => failing(20_000, (i) => fs.openSync(`${dir}/${i & 63}`)),
};
