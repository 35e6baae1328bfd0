// Objects that bad values alone would seldom make, by the module whose run uses them.

export const SAMPLES = {
  buffer: (buffer) => [
    Buffer.alloc(32),
    new buffer.Blob(['abc']),
    new buffer.File(['abc'], 'name'),
  ],
  crypto: (crypto) => [
    crypto.createHash('sha256'),
    crypto.createHmac('sha256', 'key'),
    crypto.createCipheriv('aes-128-gcm', Buffer.alloc(16), Buffer.alloc(12)),
    crypto.createDecipheriv('aes-128-ccm', Buffer.alloc(16), Buffer.alloc(12), {
      authTagLength: 8,
    }),
    crypto.createSign('sha256'),
    crypto.createVerify('sha256'),
    crypto.createECDH('prime256v1'),
    crypto.getDiffieHellman('modp2'),
    crypto.createSecretKey(Buffer.alloc(16)),
    ...Object.values(crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' })),
    ...Object.values(crypto.generateKeyPairSync('ed25519')),
    crypto.subtle,
  ],
  dgram: (dgram) => [dgram.createSocket('udp4'), dgram.createSocket('udp4').bind(0, '127.0.0.1')],
  fs: (fs) => [
    fs.opendirSync('.'),
    fs.watch('.'),
    fs.createWriteStream('file'),
    fs.createReadStream('file'),
  ],
  'fs/promises': async (fs) => [await fs.open('file', 'w+')],
  http: (http) => [http.createServer().listen(0, '127.0.0.1'), http.request('http://127.0.0.1:1/')],
  http2: (http2) => [
    http2.createServer().listen(0, '127.0.0.1'),
    http2.connect('http://127.0.0.1:1'),
  ],
  net: async (net) => {
    const server = net.createServer();
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    return [server, net.connect(server.address().port, '127.0.0.1'), new net.SocketAddress()];
  },
  tls: (tls) => [tls.createSecureContext(), tls.connect(1, '127.0.0.1')],
  url: (url) => [new URL('http://127.0.0.1:1/a?b=c'), new URLSearchParams('a=b'), url.parse('/a')],
  v8: (v8) => [new v8.Serializer(), new v8.Deserializer(v8.serialize([1, 'a']))],
  vm: (vm) => [vm.createContext(), new vm.Script('1')],
  worker_threads: (threads) => [
    ...Object.values(new threads.MessageChannel()),
    new threads.Worker('', { eval: true }),
  ],
};
