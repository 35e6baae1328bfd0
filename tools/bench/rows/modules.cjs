'use strict';
const fs = require('node:fs');
const { createRequire } = require('node:module');
const { inFlight, repeat } = require('../harness.cjs');

/** Writes `count` files in ten folders, and returns their paths relative to `dir`. */
function makeModules(dir, count, extension, sourceOf) {
  return Array.from({ length: count }, (_, i) => {
    fs.mkdirSync(`${dir}/part${i % 10}`, { recursive: true });
    fs.writeFileSync(`${dir}/part${i % 10}/m${i}${extension}`, sourceOf(i));
    return `./part${i % 10}/m${i}`;
  });
}

module.exports = {
  'modules/relative': (dir) => {
    const names = makeModules(dir, 2000, '.js', (i) => `module.exports = () => ${i};`);
    return () => repeat(2000, (i) => createRequire(`${dir}/app.js`)(names[i])());
  },
  'modules/resolve': (dir) => {
    const names = makeModules(dir, 200, '.json', (i) => `${i}`);
    const { resolve } = createRequire(`${dir}/app.js`);
    return () => repeat(40_000, (i) => resolve(names[i % 200]).length - dir.length);
  },
  'modules/dynamic-import': (dir) => {
    const names = makeModules(dir, 800, '.mjs', (i) => `export const id = ${i};`);
    return () => inFlight(4000, 1, async (i) => (await import(`${dir}/${names[i % 800]}.mjs`)).id);
  },
  'modules/json': (dir) => {
    const names = makeModules(dir, 2000, '.json', (id) => JSON.stringify({ id, tags: ['a', 'b'] }));
    const load = createRequire(`${dir}/app.js`);
    return () => repeat(2000, (i) => load(`${names[i]}.json`).id);
  },
  'modules/require-again': () => () =>
    repeat(500_000, () => require('../harness.cjs').repeat.length),
};
