import * as native from 'native:clock';
import { outOfRange } from '../errors.js';
import { validateArray } from '../validators.js';

const SECOND = 1e9;
const [startSeconds, startNanoseconds] = native.start();

/** @param {[number, number]} [time] An earlier result, to measure from. */
export function hrtime(time) {
  let seconds = startSeconds;
  let nanoseconds = startNanoseconds + native.elapsed();
  if (time !== undefined) {
    validateArray(time, 'time');
    if (time.length !== 2) throw outOfRange('time', '2', time.length);
    seconds -= time[0];
    nanoseconds -= time[1];
  }
  const whole = Math.floor(nanoseconds / SECOND);
  return [seconds + whole, nanoseconds - whole * SECOND];
}
hrtime.bigint = () => native.now();

export function uptime() {
  return native.elapsed() / SECOND;
}

/** Milliseconds since the process started. */
export function now() {
  return native.elapsed() / 1e6;
}
