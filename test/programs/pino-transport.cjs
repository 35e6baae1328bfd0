// Structured logging through a worker-thread transport to a JSON file and a pretty file.
const fs = require('fs');
const os = require('os');
const path = require('path');
const pino = require('pino');

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'pino-'));
const [json, pretty] = [path.join(dir, 'app.ndjson'), path.join(dir, 'app.log')];
const transport = pino.transport({
  targets: [
    { target: 'pino/file', level: 'debug', options: { destination: json } },
    {
      target: 'pino-pretty',
      level: 'warn',
      options: { destination: pretty, colorize: false, sync: true },
    },
  ],
});
const log = pino(
  { level: 'debug', base: null, timestamp: false, redact: ['user.password'] },
  transport,
);

for (let i = 0; i < 5000; i++)
  log.child({ request: i }).debug('handled %s in %d steps', `/item/${i}`, i % 7);
const loop = { name: 'loop' };
loop.self = loop;
log.warn({ user: { name: 'Zoë', password: 'test' }, loop }, 'odd login');
log.error({ code: 'E_DISK' }, 'cannot save');
log.trace('below the level');

// No explicit flush: pino must drain its worker while the process exits.
transport.on('ready', () =>
  process.on('exit', () => {
    const lines = fs.readFileSync(json, 'utf8').trim().split('\n');
    console.log(lines.length, 'lines');
    console.log(lines.slice(-3).join('\n'));
    process.stdout.write(fs.readFileSync(pretty));
    fs.rmSync(dir, { recursive: true });
  }),
);
