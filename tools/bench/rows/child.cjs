'use strict';
const { exec, execFileSync, fork, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { inFlight, repeat } = require('../harness.cjs');

module.exports = {
  'child/spawn-sync': () => () => repeat(200, () => execFileSync('/bin/echo', ['hi']).length),
  'child/pipe': () => async () => {
    const child = spawn('head', ['-c', '400000000', '/dev/zero']);
    let bytes = 0;
    child.stdout.on('data', (chunk) => {
      bytes += chunk.length;
    });
    await once(child, 'close');
    return bytes;
  },
  'child/messages': async (dir) => {
    fs.writeFileSync(`${dir}/echo.cjs`, "process.on('message', (m) => process.send(m)).send(0)");
    const child = fork(`${dir}/echo.cjs`);
    await once(child, 'message');
    return () =>
      new Promise((resolve) => {
        const total = 50_000;
        let sent = 0;
        let received = 0;
        const send = () =>
          sent++ < total && child.send({ id: sent, job: 'resize', size: [640, 480] });
        child.on('message', () => (++received < total ? send() : resolve(received)));
        for (let i = 0; i < 64; i++) send();
      }).finally(() => child.disconnect());
  },
  'console/stdout-write': () => () =>
    repeat(200_000, (i) => {
      process.stdout.write(`line ${i}\n`);
      return 1;
    }),
  'child/shell': () => () =>
    inFlight(
      100,
      2,
      (i) => new Promise((resolve) => exec(`echo ${i}`, (_, text) => resolve(text.length))),
    ),
  'child/fork': (dir) => {
    fs.writeFileSync(`${dir}/child.cjs`, 'process.send(1, () => process.disconnect())');
    return () => inFlight(8, 2, async () => (await once(fork(`${dir}/child.cjs`), 'message'))[0]);
  },
  'child/filter': () => () =>
    inFlight(150, 4, async (i) => {
      const child = spawn('/bin/cat');
      child.stdin.end(`line ${i}\n`);
      return (await child.stdout.toArray()).length;
    }),
  'console/table': () => () =>
    repeat(
      5000,
      (i) =>
        console.table([
          { id: i, name: 'a' },
          { id: 2, name: 'b' },
        ]) ?? 1,
    ),
};
