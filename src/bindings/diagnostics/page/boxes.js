// The four boxes and the console, as they are at one step.

import { COLORS, duration, element, placeOf, titleOf } from './format.js';
import { isCallback } from './model.js';

const MOST_ITEMS = 30;
const MOST_WRITES = 200;
const MICROTASK_KINDS = ['tick', 'microtask', 'promise'];

/** The box that a span is in at `time`, if any. */
function boxOf(span, time) {
  if (time >= span.end || span.kind === 'output') return undefined;
  if (span.kind === 'job') return time >= span.scheduled ? 'pool' : undefined;
  if (time >= span.start) return 'stack';
  if (time >= span.ready) return MICROTASK_KINDS.includes(span.kind) ? 'microtasks' : 'callbacks';
  return span.kind === 'timer' && time >= span.scheduled ? 'pool' : undefined;
}

function noteOn(span, box, time) {
  if (box !== 'pool') return placeOf(span);
  if (span.kind === 'timer') return `${duration(span.ready - span.scheduled)}, ${placeOf(span)}`;
  return time >= span.start ? `on thread ${span.thread}` : 'waits for a thread';
}

function fillBox(box, spans, step) {
  const items = spans.slice(0, MOST_ITEMS).map((span) => {
    const item = element('li', titleOf(span), span === step.span);
    item.style.background = COLORS[span.kind];
    item.append(element('small', noteOn(span, box, step.time)));
    return item;
  });
  if (spans.length > MOST_ITEMS) items.push(element('li', `${spans.length - MOST_ITEMS} more`));
  document.querySelector(`#${box} ul`).replaceChildren(...items);
}

/** @param {object[]} spans In the order in which they ran, which is each queue's order too. */
export function showBoxes(spans, step) {
  const boxes = { stack: [], microtasks: [], callbacks: [], pool: [] };
  const writes = [];
  for (const span of spans) {
    boxes[boxOf(span, step.time)]?.push(span);
    if (span.kind === 'output' && span.start <= step.time) writes.push(span);
  }
  boxes.stack.reverse();
  for (const [box, inside] of Object.entries(boxes)) fillBox(box, inside, step);

  const output = document.querySelector('#console pre');
  const withoutColors = (text) => text.replace(/\x1b\[[\d;]*[A-Za-z]/g, '');
  const toElement = (span) => element('span', withoutColors(span.text), span === step.span);
  output.replaceChildren(...writes.slice(-MOST_WRITES).map(toElement));
  output.scrollTop = output.scrollHeight;
}

export function narrate({ action, span }) {
  const title = `the ${titleOf(span)}`;
  const line = span.file === undefined ? 'The runtime' : placeOf(span);
  const queue = MICROTASK_KINDS.includes(span.kind) ? 'microtask queue' : 'callback queue';
  const waited = () => duration(span.start - span.scheduled);
  switch (action) {
    case 'print':
      return `${line} prints “${span.text.trim()}”`;
    case 'schedule':
      return `${line} schedules ${title}`;
    case 'ready':
      return `Now ready, ${title} enters the ${queue}`;
    case 'finish':
      return `After ${duration(span.end - span.start)}, ${title} is done`;
    default:
      if (!isCallback(span)) return `Thread ${span.thread} takes ${title}, after ${waited()}`;
      if (span.scheduled === undefined) return `The ${span.name} runs`;
      return `The stack is empty, so ${title} runs, ${waited()} after it was scheduled`;
  }
}
