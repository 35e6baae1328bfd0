import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mutate, randomBytes, seededRandom } from '../http/support.js';

const PIECES = ['a', 'é', '"', '\r\n', '--', ';', '=', ' ', '😀', 'name="x"'];

const randomText = (random) =>
  Array.from({ length: 1 + random(5) }, () => PIECES[random(PIECES.length)]).join('');

function randomForm(random) {
  const form = new FormData();
  for (let count = random(5); count > 0; count--) {
    const file = new File([randomBytes(random, random(200))], randomText(random), { type: 'a/b' });
    form.append(randomText(random), random(2) ? file : randomText(random));
  }
  return form;
}

const contentOf = (form) =>
  Promise.all(
    [...form].map(async ([name, value]) => [
      name,
      typeof value === 'string' ? value : [value.name, value.type, await value.bytes()],
    ]),
  );

const parse = (body, type) => new Response(body, { headers: { 'content-type': type } }).formData();

test('any form survives being written and read', async () => {
  const random = seededRandom(2);
  for (let round = 0; round < 200; round++) {
    const form = randomForm(random);
    assert.deepEqual(await contentOf(await new Response(form).formData()), await contentOf(form));
  }
});

test('a damaged form is read or refused with a TypeError', async () => {
  const random = seededRandom(3);
  const outcomes = new Set();
  for (let round = 0; round < 1000; round++) {
    const response = new Response(randomForm(random));
    const damaged = mutate(random, await response.bytes());
    outcomes.add(
      (await parse(damaged, response.headers.get('content-type')).catch((error) => error))
        .constructor,
    );
  }
  assert.deepEqual(outcomes, new Set([FormData, TypeError]));
});

test('forms are read as other programs write them', async () => {
  const body = `preamble\r\n--b c\r\ncontent-disposition: form-data; name=f; filename*=UTF-8''%C3%A9\r\n\r\nx\r\n--b c--`;
  assert.equal((await parse(body, 'Multipart/Form-Data; boundary="b c"')).get('f').name, 'é');
  assert.deepEqual(
    [...(await parse('?a=1&b=%C3%A9+', 'application/x-www-form-urlencoded'))],
    [
      ['?a', '1'],
      ['b', 'é '],
    ],
  );
});

test('set replaces every entry of a name, in the place of the first', () => {
  const form = new FormData();
  for (const name of ['a', 'b', 'a']) form.append(name, 1);
  form.set('a', 2);
  assert.deepEqual(
    [...form],
    [
      ['a', '2'],
      ['b', '1'],
    ],
  );
});
