// The web's classes, without a network.
'use strict';
const { inFlight, logText, repeat } = require('../harness.cjs');

module.exports = {
  'web/headers': () => () =>
    repeat(60_000, (i) => {
      const headers = new Headers({ Accept: 'text/html', 'X-Request-Id': `${i}` });
      headers.append('Set-Cookie', 'a=1');
      headers.set('Content-Type', 'text/plain');
      return headers.get('x-request-id').length + [...headers].length;
    }),
  'web/request': () => () =>
    inFlight(15_000, 1, async (i) => {
      const init = { method: 'POST', body: JSON.stringify({ i }), headers: { accept: '*/*' } };
      return (await new Request(`https://example.com/items/${i}`, init).json()).i & 1;
    }),
  'web/form-data': () => {
    const file = new File([logText(20_000)], 'log.txt');
    return () =>
      inFlight(800, 1, async (i) => {
        const form = new FormData();
        form.append('id', `${i}`);
        form.append('file', file);
        return (await new Response(form).formData()).get('file').size;
      });
  },
  'web/blob': () => {
    const text = logText(4000);
    return () =>
      inFlight(10_000, 4, async () => (await new Blob([text, text]).slice(10).text()).length);
  },
  'web/base64': () => {
    const text = btoa('x'.repeat(600));
    return () => repeat(300_000, () => btoa(atob(text)).length);
  },
  'web/compression': () => {
    const blob = new Blob([logText(100_000)]);
    return () =>
      inFlight(60, 4, async () => {
        const packed = blob.stream().pipeThrough(new CompressionStream('gzip'));
        return (await new Response(packed.pipeThrough(new DecompressionStream('gzip'))).bytes())
          .length;
      });
  },
  'web/url-pattern': () => {
    const pattern = new URLPattern({ pathname: '/users/:id/posts/:post' });
    return () =>
      repeat(
        20_000,
        (i) => pattern.exec(`https://example.com/users/${i}/posts/7`).pathname.groups.id.length,
      );
  },
  'web/any-signal': () => () =>
    repeat(30_000, () => {
      const [user, deadline] = [new AbortController(), new AbortController()];
      const either = AbortSignal.any([user.signal, deadline.signal]);
      user.abort('stop');
      return either.reason.length;
    }),
  'web/search-params': () => () =>
    repeat(100_000, (i) => {
      const params = new URLSearchParams(`q=caf%C3%A9+${i}&sort=name&page=2`);
      params.delete('page');
      return Object.fromEntries(params).q.length + `${params}`.length;
    }),
};
