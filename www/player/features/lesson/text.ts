import { html, type TemplateResult } from 'lit-html';
import type { Words } from '../../../runtime/messages.js';
import type { Text } from './format.js';

/** Code between backticks, and what reads better on one line: "[0, 5)" and "8.999 s". */
const SPECIAL = /(`[^`]+`|\[[^[\]()]{1,24}\)|−?[\d.]+ (?:ms|s|min|h|d)\b)/;

export function lessonText(words: Words, text: Text): TemplateResult {
  const piece = (part: string, index: number) => {
    if (index % 2 === 0) return part;
    return part.startsWith('`')
      ? html`<code>${part.slice(1, -1)}</code>`
      : html`<span class="whole">${part}</span>`;
  };
  return html`${words.pick(text).split(SPECIAL).map(piece)}`;
}
