// A coloured command line tool that starts itself as a child: pipes, exit codes, IPC and signals.
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import chalk from 'chalk';
import { Command } from 'commander';
import { execa, execaNode, getOneMessage, sendMessage } from 'execa';

if (process.argv.length > 2) {
  const cli = new Command('tool').description('A small text tool');
  cli
    .command('count <n>')
    .description('print numbers')
    .action((n) => {
      for (let i = 1; i <= n; i++) console.log(i);
    });
  cli
    .command('sum')
    .option('-l, --label <text>', 'what to call it', 'total')
    .action(async ({ label }) => {
      let total = 0;
      for await (const line of createInterface({ input: process.stdin })) total += Number(line);
      console.log(chalk.bold.green(label), total);
    });
  cli.command('reply').action(async () => sendMessage(new Set((await getOneMessage()).values())));
  cli.command('serve').action(() => {
    const timer = setInterval(() => {}, 1000);
    process.once('SIGTERM', () => {
      clearInterval(timer);
      process.exitCode = 7;
    });
    console.log('ready');
  });
  await cli.parseAsync();
} else {
  const tool = (args, options) =>
    execa(process.execPath, [import.meta.filename, ...args], { reject: false, ...options });
  console.log((await tool(['--help'])).stdout);
  console.log((await tool(['count', '5000']).pipe(tool(['sum']))).stdout);
  console.log(
    JSON.stringify(
      (await tool(['sum', '-l', 'green'], { input: '1\r\n2', env: { FORCE_COLOR: '1' } })).stdout,
    ),
  );
  const typo = await tool(['cuont']);
  console.log(typo.exitCode, typo.stderr);
  const { ipcOutput } = await execaNode(import.meta.filename, ['reply'], {
    ipcInput: new Map([
      ['a', 1n],
      ['b', 2n],
    ]),
  });
  console.log([...ipcOutput[0]].map((v) => `${typeof v} ${v}`).join(', '));
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    const child = tool(['serve']);
    await once(child.stdout, 'data');
    child.kill(signal);
    const result = await child;
    console.log(`${signal}: exit ${result.exitCode}, signal ${result.signal}`);
  }
}
