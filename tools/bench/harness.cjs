// Runs the workload named on the command line and prints its time and a check value.
// A workload prepares its input, untimed, and returns the function to time.
'use strict';
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

/** Seeded JSON-lines text that compresses about as well as a real log. */
function logText(bytes, seed = 1) {
  const next = () => {
    seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
    return seed >>> 8;
  };
  const words = [
    'queue',
    'döngü',
    'timer',
    'socket',
    'yığın',
    'request',
    'pool',
    'worker',
    'read',
    'close',
  ];
  let text = '';
  while (text.length < bytes) {
    const msg = Array.from({ length: 3 + (next() % 8) }, () => words[next() % words.length]).join(
      ' ',
    );
    text += `${JSON.stringify({ id: next(), path: `/v1/items/${next() % 5000}`, ms: next() % 900, msg })}\n`;
  }
  return text.slice(0, bytes);
}

/** Calls job(0..count-1), `width` at a time, and sums what it returns. */
async function inFlight(count, width, job) {
  let started = 0;
  let sum = 0;
  const lane = async () => {
    while (started < count) {
      const value = await job(started++);
      sum += value;
    }
  };
  await Promise.all(Array.from({ length: width }, lane));
  return sum;
}

function repeat(count, job) {
  let sum = 0;
  for (let i = 0; i < count; i++) sum += job(i);
  return sum;
}

async function main(workloads) {
  const name = process.argv[2];
  if (!name) return console.log(Object.keys(workloads).join('\n'));
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'bench-'));
  try {
    const work = await workloads[name](dir);
    const start = performance.now();
    const check = await work();
    console.error(JSON.stringify({ ms: performance.now() - start, check }));
  } finally {
    fs.rmSync(dir, { recursive: true });
  }
}

module.exports = { inFlight, logText, main, repeat };
