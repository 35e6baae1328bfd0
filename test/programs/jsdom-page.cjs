// Load a page from a local server, run its scripts in their own context, and click a button.
const { once } = require('events');
const http = require('http');
const { JSDOM, VirtualConsole } = require('jsdom');

const routes = {
  '/': [
    'text/html',
    '<!doctype html><style>li { color: rgb(255, 0, 0) }</style><ul></ul><button>Load</button><script src="app.js"></script>',
  ],
  '/items': ['application/json', '["café","<b>tea</b>"]'],
  '/app.js': [
    'text/javascript',
    `var pageGlobal = 42;
    document.querySelector('button').onclick = () => {
      const xhr = new XMLHttpRequest();
      xhr.open('GET', '/items');
      xhr.onload = () => {
        for (const item of JSON.parse(xhr.responseText)) document.querySelector('ul').appendChild(document.createElement('li')).textContent = item;
        dispatchEvent(new Event('rendered'));
      };
      xhr.send();
    };
    throw new RangeError('from the page');`,
  ],
};
const server = http.createServer((req, res) => {
  const [type, body] = routes[req.url];
  res
    .writeHead(200, { 'content-type': `${type}; charset=utf-8`, 'set-cookie': 'visit=1' })
    .end(body);
});

server.listen(0, '127.0.0.1', async () => {
  const virtualConsole = new VirtualConsole().on('jsdomError', (e) =>
    console.log('page error:', e.cause?.message),
  );
  const { window } = await JSDOM.fromURL(`http://127.0.0.1:${server.address().port}/`, {
    runScripts: 'dangerously',
    resources: 'usable',
    virtualConsole,
  });
  const { document } = window;
  await new Promise((resolve) => window.addEventListener('load', resolve));
  document.querySelector('button').click();
  await once(window, 'rendered');
  console.log(document.querySelector('ul').outerHTML);
  console.log(
    window.getComputedStyle(document.querySelector('li:last-child')).color,
    document.cookie,
  );
  console.log(
    'own realm:',
    window.pageGlobal,
    typeof pageGlobal,
    // biome-ignore lint/suspicious/useIsArray: it checks that the page has a realm of its own.
    window.eval('[]') instanceof Array,
    window.eval('typeof process'),
  );
  window.close();
  server.close();
});
