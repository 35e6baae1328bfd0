// Stream a gzipped Windows-1252 CSV export through a parser and print a localised report.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { parse } from 'csv-parse';
import iconv from 'iconv-lite';

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'csv-'));
const file = path.join(dir, 'sales.csv.gz');
const cities = ['Zürich', 'Århus', 'São Paulo', '"Köln, ""Mitte"""', 'Évry'];
function* rows() {
  yield 'city,cents,note\r\n';
  for (let i = 0; i < 20_000; i++)
    yield `${cities[i % 5]},${(i * 7919) % 10_007},"two\nlines €"\r\n`;
}
await pipeline(rows, iconv.encodeStream('win1252'), createGzip(), fs.createWriteStream(file));

const totals = new Map();
await pipeline(
  fs.createReadStream(file),
  createGunzip(),
  iconv.decodeStream('win1252'),
  parse({ columns: true }),
  async (records) => {
    for await (const { city, cents } of records)
      totals.set(city, (totals.get(city) ?? 0) + Number(cents));
  },
);
const euros = new Intl.NumberFormat('de-DE', { style: 'currency', currency: 'EUR' });
const order = [...totals.keys()].sort(new Intl.Collator('sv').compare);
console.table(order.map((city) => ({ city, total: euros.format(totals.get(city) / 100) })));
console.log(new TextDecoder('shift_jis').decode(iconv.encode('売上報告', 'shift_jis')));

await pipeline(['a,b\n1,2,3\n'], parse(), (records) => records.toArray()).catch((e) =>
  console.log(e.code, e.lines),
);
await pipeline(fs.createReadStream(path.join(dir, 'absent.csv')), parse()).catch((e) =>
  console.log(e.code, e.syscall, e.errno),
);
fs.rmSync(dir, { recursive: true });
