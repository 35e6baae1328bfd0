// Zooming, panning and pointing on the timeline.

import { details } from './format.js';
import { partitionPoint } from './model.js';
import { ROW_HEIGHT, RULER, TimelineView } from './timeline_view.js';

const NARROWEST_US = 2;
const REACH_PX = 3;

export class Timeline {
  #view;
  #step;
  #tooltip;
  /** How far the pointer has moved since it went down, or undefined while it is up. */
  #dragged;

  /** @param {(time: number, span?: object) => void} onPick */
  constructor(container, model, onPick) {
    const canvas = container.querySelector('canvas');
    this.#view = new TimelineView(canvas, model);
    this.#tooltip = container.querySelector('#tooltip');

    canvas.addEventListener('wheel', (event) => this.#onWheel(event), { passive: false });
    canvas.addEventListener('pointermove', (event) => this.#onMove(event));
    canvas.addEventListener('pointerdown', (event) => {
      this.#dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener('pointerup', (event) => {
      if (this.#dragged < REACH_PX) onPick(this.#view.timeAt(event.offsetX), this.#spanAt(event));
      this.#dragged = undefined;
    });
    canvas.addEventListener('pointerleave', () => {
      this.#tooltip.hidden = true;
    });
    addEventListener('resize', () => this.#view.draw(this.#step));
  }

  /** Marks a step, and moves to it if it is out of view. */
  show(step) {
    this.#step = step;
    const { from, to } = this.#view;
    const isInView = step === undefined || (step.time >= from && step.time <= to);
    this.#setRange(isInView ? from : step.time - (to - from) / 4, to - from);
  }

  fit() {
    this.#setRange(0, Infinity);
  }

  #setRange(from, length) {
    const { start, end } = this.#view.model;
    const shown = Math.min(Math.max(length, NARROWEST_US), end - start);
    this.#view.from = Math.min(Math.max(from, start), end - shown);
    this.#view.to = this.#view.from + shown;
    this.#view.draw(this.#step);
  }

  #pan(pixels) {
    const { from, to } = this.#view;
    this.#setRange(from + this.#view.timeAt(pixels) - this.#view.timeAt(0), to - from);
  }

  #onWheel(event) {
    event.preventDefault();
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) return this.#pan(event.deltaX);
    const { from, to } = this.#view;
    const pivot = this.#view.timeAt(event.offsetX);
    const factor = Math.max(Math.exp(event.deltaY / 300), NARROWEST_US / (to - from));
    this.#setRange(pivot - (pivot - from) * factor, (to - from) * factor);
  }

  #onMove(event) {
    const span = this.#dragged === undefined ? this.#spanAt(event) : undefined;
    this.#tooltip.hidden = span === undefined;
    if (span !== undefined) {
      this.#tooltip.textContent = details(span);
      const left = Math.min(event.clientX + 12, innerWidth - this.#tooltip.offsetWidth - 8);
      Object.assign(this.#tooltip.style, { left: `${left}px`, top: `${event.clientY + 16}px` });
    } else if (this.#dragged !== undefined) {
      this.#dragged += Math.abs(event.movementX);
      this.#pan(-event.movementX);
    }
  }

  #spanAt({ offsetX, offsetY }) {
    const spans = this.#view.model.rows[Math.floor((offsetY - RULER) / ROW_HEIGHT)]?.spans ?? [];
    const earliest = this.#view.timeAt(offsetX - REACH_PX);
    const span = spans[partitionPoint(spans, (each) => each.end < earliest)];
    return span?.start <= this.#view.timeAt(offsetX + REACH_PX) ? span : undefined;
  }
}
