// The process, the machine and the clocks.
'use strict';
const os = require('node:os');
const { repeat } = require('../harness.cjs');

module.exports = {
  'process/env': () => () =>
    repeat(
      300_000,
      (i) => (process.env.PATH.length > 0) + (process.env[`NO_${i & 7}`] === undefined),
    ),
  'process/env-copy': () => () => repeat(5000, () => ({ ...process.env }).PATH.length > 0),
  'process/clocks': () => () =>
    repeat(1_000_000, () => (process.hrtime.bigint() > 0n) + (performance.now() > 0)),
  'process/usage': () => () =>
    repeat(10_000, () => (process.memoryUsage().heapUsed > 0) + (process.cpuUsage().user > 0)),
  'os/facts': () => () =>
    repeat(20_000, () => (os.hostname() + os.tmpdir() + os.homedir()).length + (os.freemem() > 0)),
};
