// The trace as spans, as rows of the timeline, and as steps. Times are in microseconds.

function toSpan({ cat, name, ts, dur = 0, tid, args }) {
  const [, file, line] = /^(.*):(\d+):\d+$/s.exec(args.site ?? '') ?? [];
  return {
    id: args.id,
    kind: cat,
    name,
    thread: tid - 1,
    start: ts,
    end: ts + dur,
    scheduled: args.waitedUs === undefined ? undefined : ts - args.waitedUs,
    ready: args.queuedUs === undefined ? undefined : ts - args.queuedUs,
    causeId: args.cause,
    isInternal: args.internal === true,
    turn: args.turn,
    text: args.text,
    file,
    line: Number(line),
    cause: undefined,
    row: undefined,
  };
}

/** Puts each span into a row in which none overlaps another. */
function arrangeRows(spans) {
  const newRow = (label) => ({ label, spans: [] });
  const loop = [newRow('phase'), newRow('loop')];
  const pool = [];
  const output = newRow('console');
  const open = [];

  function rowOf(span) {
    if (span.kind === 'output') return output;
    if (span.kind === 'phase') return loop[0];
    if (span.thread > 0) return (pool[span.thread] ??= newRow(`pool ${span.thread}`));
    // Rounding may leave a span's end a nanosecond past its neighbour's start.
    while (open.length > 0 && open.at(-1).end <= span.start + 0.002) open.pop();
    return (loop[open.push(span)] ??= newRow(''));
  }

  for (const span of spans) {
    span.row = rowOf(span);
    span.row.spans.push(span);
  }
  return [...loop, ...pool.filter(Boolean), output];
}

export const isCallback = ({ kind }) => !['phase', 'drain', 'job', 'output'].includes(kind);

export function readTrace({ traceEvents, otherData }) {
  const spans = traceEvents.filter((event) => event.ph !== 'M').map(toSpan);
  const byId = new Map(spans.map((span) => [span.id, span]));
  for (const span of spans) span.cause = byId.get(span.causeId);
  return {
    spans,
    rows: arrangeRows(spans),
    start: spans[0]?.start ?? 0,
    end: spans.reduce((latest, span) => Math.max(latest, span.end), 1),
    dropped: otherData.droppedEvents,
    sources: new Map(Object.entries(otherData.sources)),
  };
}

/** The spans to step through: the program's, and those of the runtime in which the program ran. */
export function shownSpans(spans, showsInternal) {
  const steppable = spans.filter((span) => span.kind !== 'phase' && span.kind !== 'drain');
  if (showsInternal) return steppable;
  const printing = new Set(
    spans.filter((span) => span.kind === 'output').map((span) => span.cause),
  );
  return steppable.filter((span) => !span.isInternal || printing.has(span));
}

/** The moments at which something moves from one box to another. */
export function stepsOf(spans) {
  const steps = [];
  for (const span of spans) {
    const { kind, scheduled, ready, start, end } = span;
    const add = (action, time) => steps.push({ action, time, span });
    // The job stands for a request until its callback is ready.
    const isScheduledInView = scheduled !== undefined && span.cause?.kind !== 'job';
    if (isScheduledInView && kind !== 'event') add('schedule', scheduled);
    if (kind !== 'job' && ready - scheduled > 0.01 && ready < start) add('ready', ready);
    add(kind === 'output' ? 'print' : 'run', start);
    if (kind === 'job') add('finish', end);
  }
  return steps.sort((a, b) => a.time - b.time);
}

/** The index of the first item for which `isPast` is false. It must be true of all before it. */
export function partitionPoint(items, isPast, from = 0) {
  let [low, high] = [from, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
