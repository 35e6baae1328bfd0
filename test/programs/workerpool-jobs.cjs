// One job file run on worker threads and on child processes: results, errors, crashes, timeouts.
const workerpool = require('workerpool');

const jobs = {
  countPrimes(limit) {
    const composite = new Uint8Array(limit);
    let count = 0;
    for (let n = 2; n < limit; n++) {
      if (composite[n]) continue;
      count++;
      for (let m = n * n; m < limit; m += n) composite[m] = 1;
    }
    return count;
  },
  progress() {
    for (const percent of [50, 100]) workerpool.workerEmit(percent);
    return 'done';
  },
  fail() {
    throw new RangeError('bad input');
  },
  crash() {
    process.exit(9);
  },
  spin() {
    for (const end = Date.now() + 20_000; Date.now() < end; );
  },
};

async function main() {
  for (const workerType of ['thread', 'process']) {
    const pool = workerpool.pool(__filename, {
      workerType,
      maxWorkers: 2,
      workerTerminateTimeout: 100,
    });
    console.log(
      workerType,
      (await Promise.all([1e3, 1e4, 1e5, 1e6].map((n) => pool.exec('countPrimes', [n])))).join(' '),
    );
    console.log(
      await pool.exec('progress', [], { on: (percent) => console.log(`progress ${percent}%`) }),
    );
    await pool.exec('fail').catch((e) => console.log('failed:', e.message));
    await pool.exec('crash').catch((e) => console.log(e.message.match(/exitCode: `\d+`/)[0]));
    await pool
      .exec('spin')
      .timeout(100)
      .catch((e) => console.log(e.name));
    console.log('recovered', await pool.exec('countPrimes', [100]));
    await pool.terminate();
  }
}

if (workerpool.isMainThread) main();
else workerpool.worker(jobs);
