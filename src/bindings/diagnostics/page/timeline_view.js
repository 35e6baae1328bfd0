// Draws the timeline. The work of one drawing grows with the pixels, not with the spans.

import { COLORS, duration, titleOf } from './format.js';
import { partitionPoint } from './model.js';

export const GUTTER = 68;
export const RULER = 22;
export const ROW_HEIGHT = 24;

/** With more spans than this in view, only the current one gets its arrow. */
const MOST_ARROWS = 60;
const INK = '#1d2433';
const FAINT = '#667085';

export class TimelineView {
  constructor(canvas, model) {
    this.canvas = canvas;
    this.pen = canvas.getContext('2d');
    this.model = model;
    this.from = model.start;
    this.to = model.end;
    model.rows.forEach((row, index) => {
      row.top = RULER + index * ROW_HEIGHT;
    });
    this.height = RULER + model.rows.length * ROW_HEIGHT + 4;
    canvas.style.height = `${this.height}px`;
  }

  xOf(time) {
    return GUTTER + ((time - this.from) / (this.to - this.from)) * (this.width - GUTTER);
  }

  timeAt(x) {
    return this.from + ((x - GUTTER) / (this.width - GUTTER)) * (this.to - this.from);
  }

  draw(step) {
    const { canvas, pen } = this;
    this.width = canvas.clientWidth;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = '12px system-ui, sans-serif';
    pen.textBaseline = 'middle';
    pen.fillStyle = FAINT;
    for (const row of this.model.rows) pen.fillText(row.label, 8, row.top + ROW_HEIGHT / 2);

    pen.rect(GUTTER, 0, this.width, this.height);
    pen.clip();
    this.#drawRuler();
    const drawn = this.model.rows.flatMap((row) => this.#drawRow(row));
    const caused = drawn.filter((span) => span.cause && !span.isInternal);
    if (caused.length <= MOST_ARROWS) {
      for (const span of caused) this.#drawArrow(span, '#98a2b3');
    }
    if (step === undefined) return;
    this.#drawArrow(step.span, INK);
    pen.strokeStyle = INK;
    pen.strokeRect(...this.#box(step.span));
    pen.fillStyle = '#d92d20';
    pen.fillRect(this.xOf(step.time) - 0.75, RULER - 4, 1.5, this.height);
  }

  #drawRuler() {
    const rough = (this.to - this.from) / (this.width / 130);
    const power = 10 ** Math.floor(Math.log10(rough));
    const gap = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    const digits = Math.max(0, 3 - Math.floor(Math.log10(gap)));
    for (let time = Math.ceil(this.from / gap) * gap; time < this.to; time += gap) {
      this.pen.fillStyle = '#eef0f4';
      this.pen.fillRect(this.xOf(time), 0, 1, this.height);
      this.pen.fillStyle = FAINT;
      const label = gap >= 1e6 ? duration(time) : `${(time / 1000).toFixed(digits)} ms`;
      this.pen.fillText(label, this.xOf(time) + 4, RULER / 2);
    }
  }

  /** @returns {[x: number, y: number, width: number, height: number]} */
  #box(span) {
    const left = Math.max(this.xOf(span.start), GUTTER - 2);
    const right = Math.min(this.xOf(span.end), this.width + 2);
    return [left, span.row.top + 1, Math.max(right - left - 0.5, 2), ROW_HEIGHT - 3];
  }

  #drawRow({ spans }) {
    const drawn = [];
    let index = partitionPoint(spans, (span) => span.end < this.from);
    while (index < spans.length && spans[index].start <= this.to) {
      const span = spans[index];
      const [x, y, width, height] = this.#box(span);
      this.pen.globalAlpha = span.isInternal ? 0.5 : 1;
      this.pen.fillStyle = COLORS[span.kind];
      this.pen.fillRect(x, y, width, height);
      this.pen.globalAlpha = 1;
      if (span.kind === 'output') {
        const room = this.xOf(spans[index + 1]?.start ?? this.to) - x;
        this.#drawLabel(span.text.trim(), x + 2, y, room - 2);
      } else {
        this.#drawLabel(titleOf(span), x, y, width);
      }
      drawn.push(span);
      const covered = this.timeAt(x + width);
      index = partitionPoint(spans, (later) => later.end < covered, index + 1);
    }
    return drawn;
  }

  #drawLabel(text, x, y, width) {
    const room = Math.floor((width - 6) / 6.8);
    if (room < 4) return;
    this.pen.fillStyle = INK;
    const shown = text.length > room ? `${text.slice(0, room - 1)}…` : text;
    this.pen.fillText(shown, x + 4, y + ROW_HEIGHT / 2 - 1);
  }

  #drawArrow(span, color) {
    const { cause } = span;
    if (cause === undefined || span.kind === 'output') return;
    const causedAt = span.kind === 'promise' || cause.kind === 'job' ? span.ready : span.scheduled;
    const fromX = Math.max(this.xOf(Math.min(causedAt ?? cause.end, cause.end)), -1000);
    const fromY = cause.row.top + ROW_HEIGHT - 2;
    const toX = Math.min(this.xOf(span.start) + 1, this.width + 1000);
    const toY = span.row.top + ROW_HEIGHT - 2;
    const dip = Math.max(fromY, toY) + 16;

    const { pen } = this;
    pen.strokeStyle = pen.fillStyle = color;
    pen.beginPath();
    pen.moveTo(fromX, fromY);
    pen.bezierCurveTo(fromX, dip, toX, dip, toX, toY + 4);
    pen.stroke();
    pen.beginPath();
    pen.moveTo(toX, toY - 1);
    pen.lineTo(toX - 3.5, toY + 6);
    pen.lineTo(toX + 3.5, toY + 6);
    pen.fill();
  }
}
