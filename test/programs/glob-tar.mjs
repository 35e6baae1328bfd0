// Find files, archive them with gzip, extract them again, and check that nothing changed.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Readable } from 'node:stream';
import { glob, globSync } from 'glob';
import * as tar from 'tar';

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'tar-'));
const [src, out, file] = ['src', 'out', 'all.tgz'].map((name) => path.join(dir, name));
for (let i = 0; i < 120; i++) {
  fs.mkdirSync(path.join(src, `d${i % 6}`, `e${i % 4}`), { recursive: true });
  fs.writeFileSync(
    path.join(src, `d${i % 6}`, `e${i % 4}`, `f${i}.${['js', 'md', 'log'][i % 3]}`),
    `file ${i}\n`.repeat(i * 20),
  );
}
fs.writeFileSync(path.join(src, `${'naïve-'.repeat(25)}.md`), 'a long name');
fs.writeFileSync(path.join(src, 'run.sh'), 'true\n', { mode: 0o700 });
fs.utimesSync(path.join(src, 'run.sh'), 1e9, 1e9);
fs.symlinkSync('run.sh', path.join(src, 'link.sh'));

const files = (await glob('**/*.{js,md,sh}', { cwd: src, ignore: 'd3/**' })).sort();
console.log(files.length, 'files, first', files[0]);
await tar.create({ cwd: src, file, gzip: true, portable: true }, files);
const types = {};
tar.listSync({
  file,
  onEntry: ({ type }) => {
    types[type] = (types[type] ?? 0) + 1;
  },
});
console.log(JSON.stringify(types));
fs.mkdirSync(out);
await tar.extract({ cwd: out, input: Readable.toWeb(fs.createReadStream(file)) });

const digest = (root, names) =>
  names
    .reduce(
      (h, name) => h.update(name).update(fs.readFileSync(path.join(root, name))),
      createHash('sha256'),
    )
    .digest('hex');
console.log(digest(src, files));
console.log(digest(out, globSync('**', { cwd: out, nodir: true }).sort()));
const { mode, mtime } = fs.statSync(path.join(out, 'run.sh'));
console.log(
  (mode & 0o700).toString(8),
  mtime.toISOString(),
  fs.readlinkSync(path.join(out, 'link.sh')),
);
fs.truncateSync(file, 500);
await tar.list({ file, strict: true }).catch((e) => console.log('truncated:', e.code));
fs.rmSync(dir, { recursive: true });
