'use strict';
const url = require('node:url');
const { repeat } = require('../harness.cjs');

module.exports = {
  'url/with-base': () => () =>
    repeat(400_000, (i) => new URL(`/v1/items/${i}?a=1`, 'http://localhost:3000').pathname.length),
  'url/build-query': () => () =>
    repeat(100_000, (i) => {
      const url = new URL('https://example.com/search');
      url.searchParams.set('q', `event loop ${i}`);
      url.searchParams.append('page', i % 50);
      return url.href.length;
    }),
  'url/files': () => () =>
    repeat(100_000, (i) => url.fileURLToPath(url.pathToFileURL(`/srv/my app/file${i}.js`)).length),
  'url/legacy': () => {
    process.noDeprecation = true;
    return () =>
      repeat(150_000, (i) => url.parse(`/items/${i}?page=2&sort=name`, true).query.sort.length);
  },
};
