// Arguments that no function expects, among enough plausible ones to get past its first checks.

const EDGE_NUMBERS = [0, -0, 1, -1, 2, 3, 0.5, 8, 16, 255, NaN, Infinity, -Infinity];
const LARGE_NUMBERS = [65_536, 2 ** 31, -(2 ** 31) - 1, 2 ** 32, 2 ** 53, 1e300];
const PRIMITIVES = [
  undefined,
  null,
  true,
  false,
  0n,
  -1n,
  2n ** 64n,
  Symbol('bad'),
  Symbol.iterator,
];

// Every path is relative, and every address is loopback.
const TEXTS = [
  ...[
    '',
    ' ',
    '\0',
    'a\0b',
    '\ud800',
    'é😀',
    '%',
    '__proto__',
    'x'.repeat(70_000),
    'file',
    '1',
    '{}',
  ],
  ...['utf8', 'utf16le', 'hex', 'base64', 'buffer', 'data', 'error', 'close', 'GET', 'udp4'],
  ...['sha256', 'aes-128-gcm', 'ed25519', 'pem', 'der', 'jwk', 'raw', 'spki', 'gzip'],
  ...['127.0.0.1', '::1', 'http://127.0.0.1:1/'],
];

const VIEWS = [Uint8Array, Uint16Array, Float64Array, BigInt64Array, DataView];

function fail() {
  throw new Error('thrown by an argument');
}

export class BadValues {
  #random;
  /** The buffers that a getter takes away in the middle of a call. */
  #lent = [];
  /** Objects that calls have returned. */
  made = [];
  /** Runs from within getters and callbacks. */
  reenter = () => {};
  allowsLargeNumbers = true;

  constructor(random) {
    this.#random = random;
  }

  pick(list) {
    return list[Math.floor(this.#random() * list.length)];
  }

  #buffer() {
    const size = this.pick([0, 8, 16, 32, 4096]);
    const Type = this.pick([ArrayBuffer, ArrayBuffer, SharedArrayBuffer]);
    const buffer = new Type(size, this.pick([undefined, { maxByteLength: 8192 }]));
    if (Type === ArrayBuffer) this.#lent.push(buffer);
    return buffer;
  }

  /** Detaches or shrinks every buffer that was handed out. */
  spoilBuffers() {
    for (const buffer of this.#lent.splice(0)) {
      if (buffer.detached) continue;
      if (buffer.resizable) buffer.resize(0);
      else buffer.transfer();
    }
  }

  #spoiledView() {
    const view = new Uint8Array(this.#buffer(), 0);
    this.spoilBuffers();
    return view;
  }

  #meddle(result) {
    this.spoilBuffers();
    this.reenter();
    return result;
  }

  #meddlingCallback() {
    let callsLeft = 5;
    return () => (callsLeft-- > 0 ? this.#meddle(this.next()) : undefined);
  }

  /** An object with a property of every name, up to a number of reads. */
  #anyOptions() {
    let readsLeft = 40;
    const get = (_target, key) => {
      if (key === 'then' || typeof key === 'symbol' || readsLeft-- < 0) return undefined;
      return this.#random() < 0.75 ? undefined : this.next();
    };
    return new Proxy({}, { get });
  }

  #makers = [
    () => this.pick(EDGE_NUMBERS),
    () => this.pick(EDGE_NUMBERS),
    () => this.pick(this.allowsLargeNumbers ? LARGE_NUMBERS : EDGE_NUMBERS),
    () => this.pick(PRIMITIVES),
    () => this.pick(TEXTS),
    () => this.pick(TEXTS),
    () => this.pick(TEXTS),
    () => this.#buffer(),
    () => Buffer.from(this.#buffer()),
    () => Buffer.from(this.#buffer()),
    () => new (this.pick(VIEWS))(this.#buffer()),
    () => this.#spoiledView(),
    () => [this.next(), this.next()],
    () =>
      this.pick([
        {},
        [],
        new Array(3),
        Object.create(null),
        new Date(NaN),
        /a/,
        new Map(),
        new Error(),
      ]),
    () => this.#anyOptions(),
    () => this.#anyOptions(),
    () => new Proxy({}, { get: fail, has: fail, ownKeys: fail, getPrototypeOf: fail }),
    () => ({ valueOf: () => this.#meddle(8), toString: () => this.#meddle('utf8') }),
    () => Object.defineProperty([1], 0, { get: () => this.#meddle(Buffer.alloc(8)) }),
    () =>
      Object.defineProperties(Buffer.alloc(8), {
        length: { value: 4096 },
        byteLength: { value: 4096 },
      }),
    () => () => {},
    () => this.#meddlingCallback(),
    () => () => fail(),
    () => this.pick(this.made),
    () => this.pick(this.made),
  ];

  next() {
    return this.pick(this.#makers)();
  }

  nextArguments() {
    return Array.from({ length: this.pick([0, 1, 1, 2, 2, 2, 3, 3, 4, 5]) }, () => this.next());
  }
}
