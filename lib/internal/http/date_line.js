let line = '';
let second = 0;

/** The Date header for this moment, with its line break. */
export function dateLine() {
  const now = Math.floor(Date.now() / 1000);
  if (now !== second) {
    second = now;
    line = ['Date: ', new Date(now * 1000).toUTCString(), '\r\n'].join('');
  }
  return line;
}
