// Ties the page together. "#step=N" in its address opens it at that step.

import { narrate, showBoxes } from './boxes.js';
import { duration } from './format.js';
import { isCallback, partitionPoint, readTrace, shownSpans, stepsOf } from './model.js';
import { SourceView } from './source.js';
import { Timeline } from './timeline.js';

const find = (id) => document.getElementById(id);
const model = readTrace(JSON.parse(find('trace').textContent));
find('trace').remove();

const source = new SourceView(model.sources);
const timeline = new Timeline(find('timeline'), model, goToPicked);
let spans = [];
let steps = [];
let position = 0;

function goTo(index) {
  position = Math.max(Math.min(index, steps.length - 1), 0);
  const step = steps[position];
  timeline.show(step);
  if (step === undefined) return;
  find('position').value = position;
  find('counter').value = `${position + 1} / ${steps.length}`;
  find('narration').textContent = narrate(step);
  showBoxes(spans, step);
  source.show(step.span);
}

function goToPicked(time, span) {
  goTo(partitionPoint(steps, (step) => step.time < (span?.start ?? time)));
}

function chooseSteps() {
  const time = steps[position]?.time ?? 0;
  spans = shownSpans(model.spans, find('show-internal').checked);
  steps = stepsOf(spans);
  find('position').max = steps.length - 1;
  goToPicked(time);
}

function summarise() {
  const count = (noun, test) => {
    const { length } = model.spans.filter(test);
    return `${length.toLocaleString('en')} ${noun}${length === 1 ? '' : 's'}`;
  };
  const turns = count('turn', (span) => span.kind === 'phase' && span.name === 'poll');
  const jobs = count('pool job', (span) => span.kind === 'job');
  find('summary').textContent =
    `${duration(model.end - model.start)} · ${turns} · ${count('callback', isCallback)} · ${jobs}`;
  find('dropped').hidden = model.dropped === 0;
  find('dropped').textContent =
    `The first ${model.dropped.toLocaleString('en')} events were dropped to bound memory.`;
}

find('back').addEventListener('click', () => goTo(position - 1));
find('next').addEventListener('click', () => goTo(position + 1));
find('fit').addEventListener('click', () => timeline.fit());
find('position').addEventListener('input', (event) => goTo(Number(event.target.value)));
find('show-internal').addEventListener('change', chooseSteps);
addEventListener('keydown', (event) => {
  const moves = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
  if (!Object.hasOwn(moves, event.key)) return;
  event.preventDefault();
  goTo(position + moves[event.key]);
});

summarise();
chooseSteps();
const requested = /^#step=(\d+)$/.exec(location.hash);
if (requested !== null) goTo(requested[1] - 1);
