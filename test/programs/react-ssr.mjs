// Render a React page with Suspense on the server: to a string, a Node stream and a web stream.
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Suspense, createContext, createElement as h, use, useId, useState } from 'react';
import { renderToPipeableStream, renderToReadableStream, renderToString } from 'react-dom/server';

const Currency = createContext('USD');
function Price({ amount }) {
  const [quantity] = useState(2);
  return h(
    'b',
    { id: useId() },
    (amount * quantity).toLocaleString('en-US', { style: 'currency', currency: use(Currency) }),
  );
}
const Products = ({ data }) =>
  h(
    'ul',
    null,
    use(data).map((p) => h('li', { key: p.name }, p.name, h(Price, p))),
  );
const Page = ({ data }) =>
  h(
    Currency,
    { value: 'EUR' },
    h(
      'main',
      { style: { marginTop: 4 } },
      h('h1', null, 'Tea & <Cake>'),
      h(Suspense, { fallback: 'Loading' }, h(Products, { data })),
    ),
  );
const page = () =>
  h(Page, {
    data: sleep(20, [
      { name: 'Sencha 🍵', amount: 1204.5 },
      { name: 'Scone', amount: 3 },
    ]),
  });
const withoutScripts = (html) => html.replace(/<script.*?<\/script>/gs, '<script/>');

console.log(renderToString(h('p', { title: '"quoted"' }, h(Price, { amount: 0.5 }))));

const sink = new PassThrough();
const { pipe } = renderToPipeableStream(page(), { onShellReady: () => pipe(sink) });
console.log(withoutScripts(await text(sink)));

const web = await renderToReadableStream(page());
await web.allReady;
console.log(await new Response(web).text());

const Broken = () => {
  throw new Error('render failed');
};
await renderToReadableStream(h(Broken), { onError() {} }).catch((e) => console.log(e.message));
