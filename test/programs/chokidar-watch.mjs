// Watch a folder as a development server does, with file system events and with polling.
import { once } from 'node:events';
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch } from 'chokidar';

for (const usePolling of [false, true]) {
  const cwd = await fs.mkdtemp(path.join(os.tmpdir(), 'chokidar-'));
  const at = (name) => path.join(cwd, name);
  await fs.writeFile(at('existing.txt'), 'one');
  const watcher = watch('.', { cwd, usePolling, interval: 20, ignoreInitial: true });
  await once(watcher, 'ready');

  // Repeated events are legal, so each step waits only for the one it is about.
  async function expect(event, name, action) {
    await sleep(150);
    const seen = new Promise((resolve) =>
      watcher.on(event, (changed) => changed === name && resolve()),
    );
    await action();
    await seen;
    console.log(usePolling ? 'polling' : 'events', event, name);
  }
  await expect('add', 'new.txt', () => fs.writeFile(at('new.txt'), 'two'));
  await expect('change', 'existing.txt', () => fs.appendFile(at('existing.txt'), ' more'));
  await expect('addDir', 'sub', () => fs.mkdir(at('sub')));
  await expect('add', 'sub/moved.txt', () => fs.rename(at('new.txt'), at('sub/moved.txt')));
  await expect('unlink', 'existing.txt', () => fs.unlink(at('existing.txt')));
  await watcher.close();
  await fs.rm(cwd, { recursive: true });
}
