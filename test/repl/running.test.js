import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeFolder } from '../support/program.js';
import { needsTerminal, openRepl } from '../support/terminal.js';

test('await, import, redeclaration and TypeScript work at the prompt', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  await repl.enter("import { sep } from 'path'", 'undefined\n>');
  await repl.enter('const n: number = await 20; class A {}; n', '20\n>');
  await repl.enter('const n = 21; class A { x = sep }; new A().x + n', "'/21'\n>");
  await repl.enter('_.length + os.EOL.length', '4\n>');
  await repl.enter('null.x', /TypeError[^>]*>$/);
  await repl.enter('_error.name', "'TypeError'\n>");
});

test('output from a timer goes above the line being typed', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  await repl.enter("void process.on('SIGUSR2', () => console.log('tick'))", 'undefined\n>');
  const pid = Number(/(\d+)\n>$/.exec(await repl.enter('process.pid', /\d\n>$/))[1]);
  await repl.type('1 + ');
  await repl.shows('> 1 +');
  process.kill(pid, 'SIGUSR2');
  await repl.shows(`${pid}\ntick\n> 1 +`);
  await repl.enter("2; void setTimeout(() => process.stdout.write('a'))", 'undefined\na\n>');
});

test('Ctrl-C stops a loop or an await and keeps the state', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  await repl.enter('let kept = 7', 'undefined\n>');
  for (const endless of ['for (;;);', 'await new Promise(() => {})']) {
    await repl.enter(`console.log('busy'); ${endless}`, '\nbusy');
    await repl.press('C-c');
    await repl.shows(/INTERRUPTED[^>]*>$/);
    await repl.enter('kept', '7\n>');
  }
});

test('Ctrl-C stops a loop in a timer, and other timers go on', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  // The terminal starts to raise signals once the REPL has noticed that it hangs.
  const hang = `while (/-isig/.test(child_process.execSync('stty -a </dev/tty'))); console.log('hung'); for (;;);`;
  await repl.enter(`void setTimeout(() => { ${hang} })`, '\nhung');
  await repl.press('C-c');
  await repl.shows(/INTERRUPTED[^>]*>$/);
  await repl.enter("await timers.promises.setTimeout(1, 'alive')", "'alive'\n>");
});

test('errors in timers and promises do not end the session', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  await repl.enter('void setTimeout(() => { throw 41 + 1 })', /Uncaught 42\n>$/);
  await repl.enter('void Promise.reject(new RangeError())', /Uncaught RangeError[^>]*>$/);
  await repl.enter('1 + 1', '2\n>');
});

for (const [way, keys] of Object.entries({
  'Ctrl-D': '\x04',
  'Ctrl-C twice': '\x03\x03',
  'process.exit() in a timer': 'void setTimeout(process.exit, 1, 3)\r',
  SIGTERM: 'void setTimeout(process.kill, 1, process.pid)\r',
})) {
  test(`the terminal is restored after ${way}`, needsTerminal, async (t) => {
    const repl = await openRepl(t, { after: 'stty -a | grep -o ".icanon"' });
    await repl.type(keys);
    assert.match(await repl.shows(/icanon$/), /exit \d+\n icanon$/);
    await repl.paste('plain');
    await repl.shows('icanon\nplain');
  });
}

test('the REPL ends when its terminal hangs up', needsTerminal, async (t) => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const repl = await openRepl(t);
  repl.type(
    `setInterval(console.log, 1); void net.connect(${server.address().port}, '127.0.0.1')\r`,
  );
  const [socket] = await once(server, 'connection');
  server.close();
  await Promise.all([once(socket.resume(), 'close'), repl.hangUp()]);
});

test('.save, .clear and .load carry a session through a file', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  await repl.enter('const word = "kept"', 'undefined\n>');
  await repl.enter('.save out.js', 'to: out.js\n>');
  await repl.enter('.clear', '...\n>');
  await repl.enter('typeof word', "'undefined'\n>");
  await repl.enter('.load out.js', 'out.js\nundefined\n>');
  await repl.enter('word', "'kept'\n>");
  await repl.enter('.help', /\.reload/);
});

test('.editor runs its lines on Ctrl-D', needsTerminal, async (t) => {
  const repl = await openRepl(t);
  await repl.type('.editor\r[1, 2]\r.length\r');
  await repl.shows('[1, 2]\n.length');
  await repl.press('C-d');
  await repl.shows('\n2\n>');
});

test('.reload sees a change in a module that the file imports', needsTerminal, async (t) => {
  const home = makeFolder({ 'a.mjs': "export * from './b.mjs'", 'b.mjs': 'export const v = 1' });
  const repl = await openRepl(t, { home });
  await repl.enter('.reload a.mjs', 'v: 1 }\n>');
  fs.writeFileSync(join(home, 'b.mjs'), 'export const v = 2');
  await repl.enter('.reload a.mjs', 'v: 2 }\n>');
  await repl.enter('v', '\n2\n>');
});
