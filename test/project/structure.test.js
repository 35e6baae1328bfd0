import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { repository } from '../support/program.js';

const read = (file) => fs.readFileSync(join(repository, file), 'utf8');

function filesIn(folder, pattern) {
  const names = fs.readdirSync(join(repository, folder), { recursive: true });
  return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
}

/** Every "file: header" in the folder for which `isForbidden(header)`. */
function offences(folder, isForbidden) {
  return filesIn(folder, /\.(cc|h)$/).flatMap((file) =>
    [...read(file).matchAll(/^#include [<"](.+)[>"]/gm)]
      .filter(([, header]) => isForbidden(header, file))
      .map(([, header]) => `${file}: ${header}`),
  );
}

const LAYERS = ['support', 'loop', 'engine', 'runtime', 'modules', 'bindings', 'api', 'cli'];
const layerOf = (header) => LAYERS.indexOf(header.split('/')[0].replace(/^devir$/, 'api'));
const isV8 = (header) => /^(v8|cppgc|libplatform)/.test(header);

test('each folder of src is a layer', () => {
  assert.deepEqual(fs.readdirSync(join(repository, 'src')).sort(), LAYERS.toSorted());
});

test('a layer includes no layer that is built on it', () => {
  for (const [rank, layer] of LAYERS.entries()) {
    assert.deepEqual(
      offences(`src/${layer}`, (header) => layerOf(header) > rank),
      [],
    );
  }
});

test('the loop knows nothing of V8, and the engine nothing of libuv', () => {
  assert.deepEqual(
    offences('src/support', (header) => isV8(header) || header === 'uv.h'),
    [],
  );
  assert.deepEqual(offences('src/loop', isV8), []);
  assert.deepEqual(
    offences('src/engine', (header) => /^(uv\.h|loop\/)/.test(header)),
    [],
  );
});

test('the command line uses the public API alone', () => {
  const isPrivate = (header) =>
    /^(support|loop|engine|runtime|modules|bindings|api)\//.test(header);
  assert.deepEqual(
    offences('src/cli', (header) => isPrivate(header) || isV8(header)),
    [],
  );
});

test('only the opt-in public header includes V8', () => {
  const leaksV8 = (header, file) => isV8(header) && !/v8\w*\.h$/.test(file);
  assert.deepEqual(offences('src/api/include', leaksV8), []);
});

test("no header of Node's is included", () => {
  assert.deepEqual(
    offences('src', (header) => /^(node|js_native_api)\w*\.h$/.test(header)),
    [],
  );
});

test("nothing of Node's is linked from the library that carries V8", () => {
  const symbols = execFileSync('nm', [
    '--dynamic',
    '--undefined-only',
    '--demangle',
    process.execPath,
  ]);
  const names = String(symbols).split('\n');
  assert.ok(names.some((name) => name.includes('v8::Isolate::')));
  assert.deepEqual(
    names.filter((name) => /\b(node::|node_|napi_|ada::|llhttp_)/.test(name)),
    [],
  );
});

test('every module of lib/ imports only what exists', () => {
  const missing = filesIn('lib', /\.js$/).flatMap((file) =>
    [...read(file).matchAll(/ from '(\.[^']+)';$/gm)]
      .filter(([, path]) => !fs.existsSync(join(repository, file, '..', path)))
      .map(([, path]) => `${file}: ${path}`),
  );
  assert.deepEqual(missing, []);
});
