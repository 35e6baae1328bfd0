import assert from 'node:assert/strict';
import { StringDecoder } from 'node:string_decoder';
import { test } from 'node:test';
import { seededIntegers } from '../support/random.js';

const TRICKY_BYTES = [
  0x41, 0x80, 0xc3, 0xa9, 0xe2, 0x82, 0xac, 0xf0, 0x9f, 0x98, 0xff, 0xd8, 0xdc, 0,
];

/** Valid and invalid text, each cut into chunks at random. */
function* cutTexts() {
  const random = seededIntegers(2);
  const chunk = () =>
    Buffer.from(Array.from({ length: random(5) }, () => TRICKY_BYTES[random(TRICKY_BYTES.length)]));
  for (let round = 0; round < 1000; round++) yield Array.from({ length: 4 }, chunk);
}

test('where chunks are cut makes no difference to a StringDecoder', () => {
  for (const chunks of cutTexts()) {
    for (const encoding of ['utf8', 'utf16le', 'base64', 'hex']) {
      const decoder = new StringDecoder(encoding);
      const text = chunks.map((chunk) => decoder.write(chunk)).join('') + decoder.end();
      assert.equal(text, Buffer.concat(chunks).toString(encoding));
    }
  }
});

test('where chunks are cut makes no difference to a TextDecoder', () => {
  for (const encoding of ['utf-8', 'utf-16be', 'shift_jis']) {
    const decoder = new TextDecoder(encoding);
    for (const chunks of cutTexts()) {
      const text =
        chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join('') + decoder.decode();
      assert.equal(text, decoder.decode(Buffer.concat(chunks)));
    }
  }
});

test('a byte order mark is dropped at the start of each stream only', () => {
  const marked = Buffer.from('\ufeffa\ufeff');
  const decoder = new TextDecoder();
  const byByte = [...marked].map((byte) => decoder.decode(Buffer.of(byte), { stream: true }));
  assert.equal(byByte.join('') + decoder.decode(), 'a\ufeff');
  assert.equal(decoder.decode(marked), 'a\ufeff');
  assert.equal(new TextDecoder('utf-8', { ignoreBOM: true }).decode(marked), '\ufeffa\ufeff');
});

test('a fatal decoder refuses invalid or cut text, and then works again', () => {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const invalid = { code: 'ERR_ENCODING_INVALID_ENCODED_DATA' };
  assert.throws(() => decoder.decode(Buffer.of(0xff)), invalid);
  decoder.decode(Buffer.of(0xe2), { stream: true });
  assert.throws(() => decoder.decode(), invalid);
  assert.equal(decoder.decode(Buffer.from('\ufffd')), '\ufffd');
});

test('labels mean what the Encoding Standard says', () => {
  assert.equal(new TextDecoder(' Latin1\n').decode(Buffer.of(0x80, 0x81, 0xe9)), '€\x81é');
  assert.equal(new TextDecoder('gb2312').decode(Buffer.of(0xd6, 0xd0)), '中');
  assert.throws(() => new TextDecoder('utf-7'), { code: 'ERR_ENCODING_NOT_SUPPORTED' });
});

test('encoded text has a buffer of its own, and encodeInto stops before a character that does not fit', () => {
  const encoder = new TextEncoder();
  for (const text of ['é', 'é'.repeat(100)])
    assert.equal(encoder.encode(text).buffer.byteLength, text.length * 2);
  assert.deepEqual(encoder.encodeInto('a😀😀', new Uint8Array(8)), { read: 3, written: 5 });
});
