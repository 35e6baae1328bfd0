'use strict';
const fs = require('node:fs');
const { inFlight, repeat } = require('../harness.cjs');

module.exports = {
  'timers/refresh': () => () => {
    const timers = Array.from({ length: 1000 }, (_, i) => setTimeout(() => {}, 5000 + (i % 4)));
    const count = repeat(2_000_000, (i) => (timers[i % 1000].refresh() ? 1 : 0));
    timers.forEach(clearTimeout);
    return count;
  },
  'timers/promises': () => {
    const timers = require('node:timers/promises');
    return () => inFlight(200_000, 1000, () => timers.setImmediate(1));
  },
  'async-context/run': () => {
    const storage = new (require('node:async_hooks').AsyncLocalStorage)();
    const handle = async () => {
      await null;
      await new Promise(process.nextTick);
      return storage.getStore();
    };
    return () => inFlight(200_000, 100, (i) => storage.run(i & 3, handle));
  },
  'modules/import-graph': (dir) => {
    const count = 2000;
    for (let i = 0; i < count; i++) {
      const children = [2 * i + 1, 2 * i + 2].filter((child) => child < count);
      const imports = children.map(
        (child) => `import { size as m${child} } from './m${child}.mjs';`,
      );
      const sum = ['1', ...children.map((child) => `m${child}`)].join(' + ');
      fs.writeFileSync(`${dir}/m${i}.mjs`, `${imports.join('\n')}\nexport const size = ${sum};`);
    }
    return async () => (await import(`${dir}/m0.mjs`)).size;
  },
  'timers/deadline': () => () =>
    inFlight(400_000, 16, async () => {
      const deadline = setTimeout(() => {}, 30_000);
      await null;
      return clearTimeout(deadline) ?? 1;
    }),
  'timers/many-delays': () => () =>
    new Promise((resolve) => {
      const timers = Array.from({ length: 200_000 }, (_, i) =>
        setTimeout(resolve, 1000 + (i % 5000)),
      );
      for (const timer of timers) clearTimeout(timer);
      resolve(timers.length);
    }),
  'timers/immediate-burst': () => () =>
    inFlight(500_000, 500, () => new Promise((resolve) => setImmediate(resolve, 1))),
};
