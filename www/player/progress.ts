import { html, type TemplateResult } from 'lit-html';
import type { Words } from '../runtime/messages.js';

export function progressBar(words: Words, progress: number, cancel: () => void): TemplateResult {
  return html`<p class="status"><progress value=${progress} aria-label=${words.say('toolbar.running')}></progress>
    <button type="button" @click=${cancel}>${words.say('toolbar.cancel')}</button></p>`;
}
