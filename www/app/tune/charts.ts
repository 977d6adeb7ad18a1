// The curve and the histogram. Positions are percentages, so the charts stretch and their text does not.

import { html, nothing, svg, type TemplateResult } from 'lit-html';
import type { Disorder, Point, Tuning } from '../../runtime/generated.js';
import type { Words } from '../../runtime/messages.js';
import { showDuration } from '../../studio/build.js';
import { count, figure, histogramTable, MEASURES, type Measure } from '../../studio/figures.js';

const STRIP = 44;
const BARS = 110;
const percent = (share: number) => `${(100 * share).toFixed(2)}%`;

/** Rungs are evenly spaced on the page, though the last few may grow faster. */
function placeOn(rungs: number[], value: number): number {
  const next = rungs.findIndex((rung) => rung >= value);
  if (next <= 0) return next === 0 ? 0 : rungs.length - 1;
  const [low = 0, high = 0] = rungs.slice(next - 1);
  return next - 1 + (value - low) / (high - low);
}

/** The last rung that is an even step from the one before. */
function lastEven(rungs: number[]): number {
  return rungs.findLastIndex((rung, index) => rung === index * (rungs[1] ?? 0));
}

function axis(rungs: number[], x: (place: number) => string, words: Words): TemplateResult {
  const [last, even] = [rungs.length - 1, lastEven(rungs)];
  const stride = [1, 2, 4, 5, 10].find((stride) => last / stride <= 5) ?? last;
  const label = (rung: number, index: number) =>
    index === last || (index % stride === 0 && last - index >= Math.max(stride, 0.2 * last))
      ? svg`<text x=${x(index)} y="13" text-anchor=${index === 0 ? 'start' : index === last ? 'end' : 'middle'}>${showDuration(rung)}</text>`
      : nothing;
  const stretched = words.say('tune.stretched', { from: showDuration(rungs[even] ?? 0) });
  return html`<svg class="axis" height="18" aria-hidden="true">${rungs.map(label)}</svg>
    ${even < last ? html`<p class="note">${stretched}</p>` : nothing}`;
}

export interface CurveOptions {
  tuning: Tuning;
  /** The open scenario's own figures, unless its watermark has no delay. */
  current: Point | undefined;
  pointed: Point | undefined;
  point(point: Point | undefined): void;
  apply(delay: number): void;
}

export function curveChart(
  { tuning, current, pointed, point, apply }: CurveOptions,
  words: Words,
): TemplateResult {
  const { curve, delays, events } = tuning;
  const x = (place: number) => percent((place + 0.5) / delays.length);
  const shown = pointed ?? current;
  const reading = (point: Point, measure: Measure) => figure(point, measure, events, words);

  const strip = (measure: Measure) => {
    const most = Math.max(1, ...curve.map((point) => point[measure] ?? 0), current?.[measure] ?? 0);
    const y = (value: number) => STRIP - 4 - ((STRIP - 10) * value) / most;
    const mark = ({ [measure]: value }: Point, index: number) => {
      if (value === null) return nothing;
      const next = curve[index + 1]?.[measure] ?? null;
      const line = (to: number) =>
        svg`<line class=${index < lastEven(delays) ? 'trend' : 'trend far'} x1=${x(index)} y1=${y(value)} x2=${x(index + 1)} y2=${y(to)} />`;
      return svg`${next === null ? nothing : line(next)}<circle cx=${x(index)} cy=${y(value)} r="2.5" />`;
    };
    const ring = ({ delay, [measure]: value }: Point, place = x(placeOn(delays, delay))) =>
      svg`<line class="now" x1=${place} x2=${place} y2=${STRIP} />
        ${value === null ? nothing : svg`<circle class="ring" cx=${place} cy=${y(value)} r="4.5" />`}`;
    return html`<div class="strip ${measure}" aria-hidden="true">
      <p><span>${words.say(`tune.${measure}`)}</span><b>${shown && reading(shown, measure)}</b></p>
      <svg height=${STRIP}><line class="base" x2="100%" y1=${y(0)} y2=${y(0)} />${curve.map(mark)}${current && ring(current)}</svg>
    </div>`;
  };

  const column = (delay: number, index: number) => {
    const own = curve[index];
    if (!own) return html`<span></span>`;
    const figures = MEASURES.map((measure) => `${words.say(`tune.${measure}`)} ${reading(own, measure)}`);
    const label = words.say('tune.use-point', { delay: showDuration(delay), figures: figures.join('; ') });
    const [enter, leave] = [() => point(own), () => point(undefined)];
    return html`<button type="button" aria-label=${label} aria-current=${delay === current?.delay} @click=${() => apply(delay)}
      @pointerenter=${enter} @focus=${enter} @pointerleave=${leave} @blur=${leave}></button>`;
  };

  const heading =
    shown && words.say(pointed ? 'tune.at' : 'tune.at-now', { delay: showDuration(shown.delay) });
  return html`<p class="reading" aria-hidden="true"><span class="note">${words.say('tune.curve-note')}</span><b>${heading}</b></p>
    <div class="curve">${MEASURES.map(strip)}
      <div class="columns" role="group" aria-label=${words.say('tune.curve')}>${delays.map(column)}</div>
    </div>
    ${axis(delays, x, words)}`;
}

/** `delay` is drawn as a line, if it falls within the bins. */
export function histogram(disorder: Disorder, delay: number | undefined, words: Words): TemplateResult {
  const { bins } = disorder;
  const edges = [0, ...bins.map((bin) => bin.to)];
  const x = (place: number) => percent(place / bins.length);
  const most = Math.max(1, ...bins.map((bin) => bin.events));
  const titles = histogramTable(disorder, words).slice(1);
  const bars = bins.map(({ events, to }, index) => {
    // A single straggler must still show.
    const height = events && Math.max(2, ((BARS - 20) * events) / most);
    return svg`<rect class=${to <= (delay ?? 0) ? 'covered' : nothing} x=${x(index + 0.08)} width=${x(0.84)}
      y=${BARS - height} height=${height} rx="1.5"><title>${titles[index]?.join(': ')}</title></rect>`;
  });
  const tallest = bins.findIndex((bin) => bin.events === most);
  const peak = svg`<text x=${x(tallest + 0.08)} y="15">${count(most)}</text>`;
  const place = delay !== undefined && delay <= (edges.at(-1) ?? 0) ? x(placeOn(edges, delay)) : undefined;
  return html`<svg class="histogram" height=${BARS} role="img" aria-label=${words.say('tune.histogram')}>
      <line class="base" x2="100%" y1=${BARS} y2=${BARS} />${bars}${tallest < 0 ? nothing : peak}
      ${place && svg`<line class="now" x1=${place} x2=${place} y1="18" y2=${BARS} />`}
    </svg>${axis(edges, x, words)}`;
}
