import assert from 'node:assert/strict';
import { test } from 'node:test';
import legacy, { fileURLToPath, pathToFileURL } from 'node:url';
import { seededIntegers } from '../support/random.js';

test('a URL is normalised and taken apart', () => {
  const url = new URL('HTTPS://us er:pw@Bücher.example:8443/a/../b c?x=1#top');
  assert.deepEqual(
    [
      url.origin,
      url.username,
      url.password,
      url.hostname,
      url.port,
      url.pathname,
      url.search,
      url.hash,
    ],
    [
      'https://xn--bcher-kva.example:8443',
      'us%20er',
      'pw',
      'xn--bcher-kva.example',
      '8443',
      '/b%20c',
      '?x=1',
      '#top',
    ],
  );
});

test('a plain URL is read as it is when a leading space sends it through the full parser', () => {
  const below = seededIntegers(3);
  const pick = (choices) => choices[below(choices.length)];
  const hosts = [
    'a.com',
    'a.com',
    'a',
    'a.1',
    '0x1',
    'a.',
    '.a',
    'a..b',
    'a.-',
    'xn--a',
    'A.b',
    '',
  ];
  const ports = ['', '', '', ':', ':0', ':80', ':443', ':081', ':8080', ':65536'];
  const pieces = [..."////aZ.?#%@:[]|^'\\~", '..', '/..', '/.', '%2e', '%41'];
  const parts = (url) =>
    url &&
    ['href', 'username', 'host', 'port', 'pathname', 'search', 'hash'].map((name) => url[name]);
  for (let round = 0; round < 20_000; round++) {
    const origin = pick(['', `${pick(['http', 'https'])}://${pick(hosts)}${pick(ports)}`]);
    const path = Array.from({ length: below(8) }, () => pick(pieces)).join('');
    const input = `${origin}${pick(['/', '/', ''])}${path}`;
    const base = pick([undefined, 'https://u:p@b:1/c?d/#e', 'http://b/c//d/e', 'file:///c:/d']);
    assert.deepEqual(parts(URL.parse(input, base)), parts(URL.parse(` ${input}`, base)), input);
  }
});

test('each URL is resolved against its own base', () => {
  const hrefs = ['http://a/x/', 'http://b/', 'bad', 'http://a/x/'].map(
    (base) => URL.parse('y', base)?.href,
  );
  assert.deepEqual(hrefs, ['http://a/x/y', 'http://b/y', undefined, 'http://a/x/y']);
});

test('an invalid URL throws with its input, and an invalid part is ignored', () => {
  assert.throws(() => new URL('http://'), { code: 'ERR_INVALID_URL', input: 'http://' });
  const url = Object.assign(new URL('http://a:1/'), { port: 'x', hostname: 'a b' });
  assert.equal(url.href, 'http://a:1/');
});

test('a URL and its parameters follow each other', () => {
  const url = new URL('http://a/?x=1#h');
  const params = url.searchParams;
  params.append('y', 'é &');
  url.pathname = '/p';
  assert.equal(url.href, 'http://a/p?x=1&y=%C3%A9+%26#h');
  params.delete('x');
  url.search = 'z=3';
  assert.deepEqual([...params], [['z', '3']]);
  params.delete('z');
  assert.equal(url.href, 'http://a/p#h');
});

test('parameters tolerate bad escapes and sort stably', () => {
  const params = new URLSearchParams('?b=2&a=%zz+%e9&&b=1&c');
  params.sort();
  assert.deepEqual(
    [...params],
    [
      ['a', '%zz \ufffd'],
      ['b', '2'],
      ['b', '1'],
      ['c', ''],
    ],
  );
});

test('a path with any character survives being a URL', () => {
  for (let code = 1; code < 0x100; code++) {
    const path = `/dir/a${String.fromCharCode(code)}`;
    assert.equal(fileURLToPath(pathToFileURL(path)), path);
  }
  assert.throws(() => fileURLToPath('file:///a%2Fb'), { code: 'ERR_INVALID_FILE_URL_PATH' });
  assert.throws(() => fileURLToPath('file://host/a'), { code: 'ERR_INVALID_FILE_URL_HOST' });
});

test('the legacy API resolves the examples of RFC 3986', () => {
  const examples = {
    g: 'http://a/b/c/g',
    '?y': 'http://a/b/c/d;p?y',
    '#s': 'http://a/b/c/d;p?q#s',
    '..': 'http://a/b/',
    '../../../g': 'http://a/g',
    './g/.': 'http://a/b/c/g/',
    'g;x=1/../y': 'http://a/b/c/y',
  };
  for (const [reference, target] of Object.entries(examples)) {
    assert.equal(legacy.resolve('http://a/b/c/d;p?q', reference), target);
  }
});

test('the legacy API gives no credentials to another host', () => {
  assert.equal(legacy.resolve('http://u:p@a/', 'http://b/'), 'http://b/');
  assert.equal(legacy.resolve('http://u:p@a/', '/x'), 'http://u:p@a/x');
});

test('a pattern matches by part and names its groups', () => {
  const pattern = new URLPattern('http{s}?://*.example.com/books/:id(\\d+)');
  assert.deepEqual(pattern.exec('https://a.example.com/books/12?x').pathname.groups, { id: '12' });
  assert.equal(pattern.test('https://a.example.com/books/x'), false);
  assert.equal(
    new URLPattern({ pathname: '/A' }, { ignoreCase: true }).test({ pathname: '/a' }),
    true,
  );
  assert.throws(() => new URLPattern({ pathname: '/([)' }), { code: 'ERR_INVALID_URL_PATTERN' });
});

test('a URL whose parameters have changed has the parts of its new text', () => {
  const partsOf = ({ href, pathname, search, hash }) => ({ href, pathname, search, hash });
  for (const start of ['http://a/', 'http://a/b?c=1', 'http://a/#?h', 'http://a/?#', 'data:x #h']) {
    const url = new URL(start);
    url.searchParams.set('q', "é '#&");
    assert.equal(url.searchParams.get('q'), "é '#&");
    assert.deepEqual(partsOf(url), partsOf(new URL(url.href)));
    assert.equal(url.hash, new URL(start).hash);
    assert.ok(url.search.endsWith('q=%C3%A9+%27%23%26'));
  }
});
