// The table of results up to the playhead.

import { html, nothing, type TemplateResult } from 'lit-html';
import { repeat } from 'lit-html/directives/repeat.js';
import type { Row } from '../runtime/generated.js';
import type { Words } from '../runtime/messages.js';
import type { Session } from '../session/session.js';

const MAX_ROWS = 100;

export function outputTable(session: Session, words: Words, firstStep = 0): TemplateResult {
  const { playback } = session;
  const rows = session.trace.rows(playback.step, MAX_ROWS).filter((row) => row.step > firstStep);
  const hidden = firstStep > 0 ? 0 : (rows[0]?.number ?? 0);
  const row = ({ step, key, subject, value, tone, note }: Row) =>
    html`<tr class=${step === playback.step ? 'fresh' : nothing}>
      <td>${key}</td>
      <td><button type="button" title=${words.say('output.go')} @click=${() => playback.seek(step)}>${subject}</button></td>
      <td><b>${value}</b></td>
      <td class="tone-${tone}">${words.message(note)}</td>
    </tr>`;
  const heading = (name: string) => html`<th scope="col">${words.say(`output.${name}`)}</th>`;
  const table = html`<div class="rows"><table aria-labelledby="output-title">
    <thead><tr>${['key', 'window', 'value', 'kind'].map(heading)}</tr></thead>
    <tbody>${repeat(rows, ({ number }) => number, row)}</tbody>
  </table></div>`;
  return html`<h2 id="output-title">${words.say('picture.output')}</h2>
    ${hidden > 0 ? html`<p class="note">${words.say('output.hidden', { hidden })}</p>` : nothing}
    ${rows.length > 0 ? table : html`<p class="note">${words.say('output.empty')}</p>`}`;
}
