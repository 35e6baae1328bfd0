'use strict';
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
};
