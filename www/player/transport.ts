// The caption, and the controls that move the playhead.

import { html, type TemplateResult } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { live } from 'lit-html/directives/live.js';
import type { Caption } from '../runtime/generated.js';
import { SPEEDS } from '../session/playback.js';
import type { Context } from './context.js';
import { icon } from './icons.js';
import { prose } from './prose.js';

/** More marks than this would touch on the scrubber. */
const MARK_SLOTS = 48;

export function caption({ session, words }: Context): TemplateResult {
  const { step, activePacer } = session.playback;
  const { tone, lead, sentence }: Caption = activePacer?.caption ?? session.trace.caption(step);
  return html`<p class="caption" role="status"><span><b class="tone-${tone}">${words.message(lead)}</b>
    ${prose(words, sentence)}</span></p>`;
}

export function playLabel({ session: { playback, steps }, words }: Context): string {
  if (playback.playing) return words.say('transport.pause');
  return words.say(playback.step === steps && steps > 0 ? 'transport.replay' : 'transport.play');
}

export function transport(context: Context): TemplateResult {
  const { session, words } = context;
  const { playback, steps, trace } = session;
  const [{ step }, play] = [playback, playLabel(context)];
  const share = (of: number) => `${(100 * of) / Math.max(steps, 1)}%`;
  // In a lesson, marks ahead of the playhead would give the predictions away.
  const known = session.scenario.lesson ? step : steps;
  const marks = () =>
    trace
      .marks(MARK_SLOTS)
      .filter((mark) => mark.step <= known)
      .map((mark) => html`<i class="tone-${mark.tone}" .style=${`left: ${share(mark.step)}`}></i>`);
  const number = ({ target }: Event) => Number((target as HTMLInputElement).value);
  return html`<div class="transport">
    <button type="button" aria-label=${words.say('transport.back')} @click=${() => playback.back()}>
      ${icon('back')}<span>${words.say('transport.back')}</span></button>
    <button type="button" class="primary" aria-label=${play} @click=${() => playback.toggle()}>
      ${icon(playback.playing ? 'pause' : 'play')}<span>${play}</span></button>
    <button type="button" aria-label=${words.say('transport.step')} @click=${() => playback.forward()}>
      <span>${words.say('transport.step')}</span>${icon('forward')}</button>
    <div class="scrubber">
      <div class="marks" aria-hidden="true">${guard([trace, known], marks)}</div>
      <input type="range" max=${steps} .value=${live(String(step))} .style=${`--share: ${share(step)}`}
        aria-label=${words.say('transport.playhead')} aria-valuetext=${words.say('transport.position', { step, steps })}
        @input=${(event: Event) => playback.seek(number(event))} />
    </div>
    <span class="clock">${words.say('transport.clock', { time: trace.clockText(step) })}</span>
    <select aria-label=${words.say('transport.speed')} @change=${(event: Event) => playback.setSpeed(number(event))}>
      ${SPEEDS.map((speed) => html`<option value=${speed} .selected=${live(speed === playback.speed)}>${speed}×</option>`)}
    </select>
  </div>`;
}
