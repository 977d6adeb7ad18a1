// The frame of the page's dialogs.

import { html, type TemplateResult } from 'lit-html';
import { iconButton } from '../../player/icons.js';
import type { Words } from '../../runtime/messages.js';

export function dialog(
  id: string,
  title: string,
  words: Words,
  content: unknown,
  closed?: () => void,
): TemplateResult {
  const close = ({ target }: Event) => (target as Element).closest('dialog')?.close();
  return html`<dialog id=${id} aria-labelledby="${id}-title" @close=${closed}>
    <div class="heading"><h2 id="${id}-title">${title}</h2>${iconButton('close', words.say('editor.close'), close)}</div>
    ${content}
  </dialog>`;
}

/** While one is open, keys are not for the page behind it, wherever the focus is. */
export function isDialogOpen(): boolean {
  return document.querySelector('dialog[open]') !== null;
}
