import assert from 'node:assert/strict';
import { isAscii, isUtf8, transcode } from 'node:buffer';
import { test } from 'node:test';
import { seededBytes, seededIntegers } from '../support/random.js';

test('base64 matches the vectors of RFC 4648', () => {
  const vectors = {
    '': '',
    f: 'Zg==',
    fo: 'Zm8=',
    foo: 'Zm9v',
    foob: 'Zm9vYg==',
    foobar: 'Zm9vYmFy',
  };
  for (const [text, encoded] of Object.entries(vectors)) {
    assert.equal(Buffer.from(text).toString('base64'), encoded);
    assert.equal(Buffer.from(encoded, 'base64').toString(), text);
    assert.equal(btoa(text), encoded);
    assert.equal(atob(encoded), text);
  }
});

test('base64 is read through line breaks, stray characters and either alphabet', () => {
  assert.equal(Buffer.from('Zm9v\r\nYm*Fy', 'base64').toString(), 'foobar');
  assert.deepEqual([...Buffer.from('-_+/', 'base64')], [0xfb, 0xff, 0xbf]);
  assert.throws(() => atob('Zm*v'), { name: 'InvalidCharacterError' });
});

test('bytes survive hex, base64 and latin1 at every size around the pool and the SIMD blocks', () => {
  for (const size of [...Array(70).keys(), 8191, 32_767, 32_768, 70_001]) {
    const bytes = seededBytes(size, size);
    assert.equal(bytes.toString('hex'), new Uint8Array(bytes).toHex());
    for (const encoding of ['hex', 'base64', 'base64url', 'latin1']) {
      const text = bytes.toString(encoding);
      assert.ok(Buffer.from(text, encoding).equals(bytes), `${encoding} of ${size} bytes`);
      assert.equal(Buffer.byteLength(text, encoding), size);
    }
  }
});

test('hex ends at the first pair that is not hexadecimal, wherever that is', () => {
  for (let place = 0; place < 200; place++) {
    for (const bad of '/:@G`g\xb0') {
      const text = `${'aF09'.repeat(50).slice(0, place)}${bad}${'0'.repeat(100)}`;
      assert.equal(Buffer.from(text, 'hex').length, place >> 1);
    }
  }
});

test('a write never splits a character, and a lone surrogate becomes U+FFFD', () => {
  const buffer = Buffer.alloc(6, '.');
  assert.equal(buffer.write('a€😀'), 4);
  assert.equal(buffer.toString(), 'a€..');
  assert.equal(Buffer.from('\ud800é').toString(), '\ufffdé');
  assert.equal(Buffer.byteLength('\ud800é'), 5);
});

test('numbers agree with DataView in both byte orders', () => {
  const types = {
    Int16: 'Int16',
    UInt16: 'Uint16',
    Int32: 'Int32',
    UInt32: 'Uint32',
    Float: 'Float32',
    Double: 'Float64',
    BigInt64: 'BigInt64',
    BigUInt64: 'BigUint64',
  };
  for (let seed = 0; seed < 50; seed++) {
    const bytes = seededBytes(9, seed);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (const [name, viewName] of Object.entries(types)) {
      for (const order of ['LE', 'BE']) {
        const value = view[`get${viewName}`](1, order === 'LE');
        assert.equal(bytes[`read${name}${order}`](1), value);
        const copy = Buffer.alloc(9);
        copy[`write${name}${order}`](value, 1);
        assert.equal(copy[`read${name}${order}`](1), value);
      }
    }
  }
});

test('a number that does not fit, or a place outside the buffer, changes nothing', () => {
  const buffer = Buffer.alloc(4);
  assert.throws(() => buffer.writeUInt16LE(65_536), { code: 'ERR_OUT_OF_RANGE' });
  assert.throws(() => buffer.writeInt32BE(1, 1), { code: 'ERR_OUT_OF_RANGE' });
  assert.throws(() => buffer.writeDoubleLE(1), { code: 'ERR_BUFFER_OUT_OF_BOUNDS' });
  assert.deepEqual([...buffer], [0, 0, 0, 0]);
});

test('searches find what the same search of a string finds', () => {
  const random = seededIntegers(1);
  const word = (length) => Array.from({ length }, () => 'aaab'[random(4)]).join('');
  for (let round = 0; round < 2000; round++) {
    const text = word(random(120));
    const at = random(text.length + 1);
    const needle = random(2) ? word(1 + random(4)) : text.slice(at, at + 40);
    const from = random(130);
    assert.equal(Buffer.from(text).indexOf(needle, from), text.indexOf(needle, from));
    assert.equal(Buffer.from(text).lastIndexOf(needle, from), text.lastIndexOf(needle, from));
  }
});

test('a copy within one buffer works in both directions', () => {
  for (const size of [8, 200]) {
    for (const [to, from] of [
      [0, 3],
      [3, 0],
    ]) {
      const buffer = seededBytes(size + 3, size);
      const expected = new Uint8Array(buffer).copyWithin(to, from, from + size);
      buffer.copy(buffer, to, from, from + size);
      assert.ok(buffer.equals(expected));
    }
  }
});

test('the memory that small buffers share cannot be taken from them', () => {
  const buffer = Buffer.from('shared');
  assert.throws(() => buffer.buffer.transfer(), TypeError);
  assert.throws(() => structuredClone(buffer, { transfer: [buffer.buffer] }));
  assert.equal(buffer.toString(), 'shared');
});

test('a buffer that shrinks during a call is not written past its end', () => {
  const memory = new ArrayBuffer(1 << 20, { maxByteLength: 1 << 20 });
  const buffer = Buffer.from(memory);
  const encoding = { toString: () => memory.resize(0) ?? 'latin1' };
  assert.equal(buffer.write('x'.repeat(1000), 500_000, 1000, encoding), 0);
});

test('an allocation that cannot succeed throws', () => {
  assert.throws(() => Buffer.allocUnsafe(2 ** 52), RangeError);
  assert.throws(() => Buffer.alloc(-1), { code: 'ERR_OUT_OF_RANGE' });
});

test('text is validated and transcoded', () => {
  assert.deepEqual(
    [isUtf8(Buffer.from('é')), isAscii(Buffer.from('é')), isUtf8(Buffer.of(0xc3))],
    [true, false, false],
  );
  assert.equal(transcode(Buffer.from('é€'), 'utf8', 'latin1').toString('latin1'), 'é?');
});

test('toJSON refuses a buffer that is longer than an array can be', () => {
  assert.throws(() => Buffer.allocUnsafe(2 ** 27 + 1).toJSON(), { code: 'ERR_OUT_OF_RANGE' });
});

test('text of any mix of characters has the size of its bytes, and comes back from them', () => {
  const random = seededIntegers(9);
  const units = [0x41, 0xe9, 0xff, 0x100, 0x20ac, 0xd83d, 0xde00];
  for (let round = 0; round < 3000; round++) {
    const kinds = 1 + random(units.length);
    const text = String.fromCharCode(
      ...Array.from({ length: random(200) }, () => units[random(kinds)]),
    );
    const bytes = Buffer.from(text);
    assert.equal(Buffer.byteLength(text), bytes.length);
    assert.equal(bytes.toString(), text.toWellFormed());
  }
});
