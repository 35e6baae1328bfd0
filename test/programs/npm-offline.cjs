// The npm command line, offline: pack a library, install the tarball, list it and run a script.
const { spawnSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'npm-'));
function write(name, content) {
  fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
  fs.writeFileSync(
    path.join(dir, name),
    typeof content === 'string' ? content : JSON.stringify(content),
  );
}
function npm(folder, ...args) {
  const cli = path.join(__dirname, 'node_modules/npm/bin/npm-cli.js');
  const flags = [
    '--offline',
    '--no-audit',
    '--no-fund',
    '--no-update-notifier',
    `--cache=${dir}/cache`,
  ];
  const env = { ...process.env, HOME: dir, TMPDIR: dir, RUNTIME: process.execPath };
  const run = spawnSync(process.execPath, [cli, ...args, ...flags], {
    cwd: path.join(dir, folder),
    env,
    encoding: 'utf8',
  });
  process.stderr.write(run.stderr);
  console.log(`npm ${args[0]}: exit ${run.status}`);
  return run.stdout;
}

write('lib/package.json', {
  name: 'greeter',
  version: '1.2.3',
  files: ['*.js'],
  bin: { greet: 'cli.js' },
});
// biome-ignore lint/suspicious/noTemplateCurlyInString: it is the source of another file.
write('lib/index.js', 'module.exports = (name) => `hello ${name}`;');
write('lib/cli.js', 'console.log(require("./")("cli"));');
write('lib/notes.txt', 'not published');
write('app/package.json', {
  name: 'app',
  version: '0.1.0',
  scripts: { start: '"$RUNTIME" main.js' },
});
write(
  'app/main.js',
  'console.log(require("greeter")(process.env.npm_package_name)); process.exitCode = 3;',
);

const [packed] = JSON.parse(npm('lib', 'pack', '--json'));
console.log(packed.filename, packed.unpackedSize, packed.files.map((f) => f.path).join(' '));
npm('app', 'install', `../lib/${packed.filename}`);
const lock = JSON.parse(fs.readFileSync(path.join(dir, 'app/package-lock.json')));
console.log(
  'integrity matches:',
  lock.packages['node_modules/greeter'].integrity === packed.integrity,
);
console.log('bin link:', fs.readlinkSync(path.join(dir, 'app/node_modules/.bin/greet')));
console.log('installed:', JSON.parse(npm('app', 'ls', '--json')).dependencies.greeter.version);
process.stdout.write(npm('app', 'start', '--silent'));
fs.rmSync(dir, { recursive: true });
