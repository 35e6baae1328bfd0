// How spans look and read. Text from the trace only ever reaches the page as text.

export const COLORS = {
  script: '#b7c6e6',
  tick: '#f5b5d0',
  microtask: '#d3bdf5',
  promise: '#d3bdf5',
  timer: '#fbd38d',
  immediate: '#9fe0c5',
  request: '#9fd3f7',
  event: '#9fd3f7',
  job: '#c5e39a',
  drain: '#ece5f8',
  phase: '#e7eaf0',
  output: '#475467',
};

const KIND_NAMES = {
  tick: 'tick',
  microtask: 'microtask',
  promise: 'promise job',
  timer: 'timer',
  immediate: 'immediate',
  request: 'callback',
  event: 'I/O callback',
  job: 'job',
};

/** @param {number} microseconds */
export function duration(microseconds) {
  const [unit, size] =
    microseconds >= 1e6 ? ['s', 1e6] : microseconds >= 1e3 ? ['ms', 1e3] : ['µs', 1];
  return `${Number((microseconds / size).toPrecision(3))} ${unit}`;
}

/** Such as "timer" or "callback fs.readFile". */
export function titleOf({ kind, name }) {
  const kindName = KIND_NAMES[kind];
  if (kindName === undefined) return name;
  const saysNothingMore = name === kind || /^(set[A-Z]|nextTick$|queueMicrotask$)/.test(name);
  return saysNothingMore ? kindName : `${kindName} ${name}`;
}

export const fileName = (file) => file.slice(file.lastIndexOf('/') + 1);

/** Such as "app.js:12". */
export const placeOf = ({ file, line }) => (file === undefined ? '' : `${fileName(file)}:${line}`);

export function details(span) {
  if (span.kind === 'output') return `${span.name} ${placeOf(span)}\n${span.text}`;
  const lines = [span.kind === 'phase' ? `turn ${span.turn}: ${span.name}` : titleOf(span)];
  lines.push(`ran for ${duration(span.end - span.start)}`);
  if (span.scheduled !== undefined) lines.push(`waited ${duration(span.start - span.scheduled)}`);
  if (span.ready !== undefined) lines.push(`ready to run for ${duration(span.start - span.ready)}`);
  if (span.file !== undefined) lines.push(`scheduled at ${span.file}:${span.line}`);
  return lines.join('\n');
}

export function element(tag, text, isCurrent = false) {
  const made = document.createElement(tag);
  made.textContent = text;
  made.classList.toggle('current', isCurrent);
  return made;
}
