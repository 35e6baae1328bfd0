import { createHash } from 'node:crypto';
import { lookup } from 'node:dns/promises';
import { readFile } from 'node:fs/promises';
import { gunzipSync, gzipSync } from 'node:zlib';

const [source, host] = await Promise.all([readFile(import.meta.filename), lookup('localhost', 4)]);
setTimeout(() => console.log('then the timer'));
Promise.resolve().then(() => console.log('first the promise job'));
console.log(host.address, gunzipSync(gzipSync(source)).equals(source));
console.log(createHash('md5').update('devir').digest('hex'));
