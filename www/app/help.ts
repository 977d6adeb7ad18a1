// The dialog that lists the keys, and what the Send line understands.

import { html, type TemplateResult } from 'lit-html';
import type { Words } from '../runtime/messages.js';
import { dialog } from './parts/dialog.js';

const KEYS: [keys: string[], code: string][] = [
  [['Space', 'K'], 'play'],
  [['←', '→'], 'step'],
  [['Home', 'End'], 'ends'],
  [['<', '>'], 'speed'],
  [['+', '−', '0'], 'zoom'],
  [['[', ']'], 'pan'],
  [['Ctrl Z', 'Ctrl Y'], 'undo'],
  [['/'], 'send'],
  [['Shift ←', 'Shift →'], 'move'],
  [['Delete'], 'delete'],
];

const LINES: [keys: string[], code: string][] = [
  [['user2, 12s'], 'event'],
  [['user2, 08:36, 5'], 'value'],
  [['1 3 6 4'], 'times'],
  [['a, 3s, p=1, marker'], 'options'],
  [['watermark 9s'], 'watermark'],
  [['wait 10min'], 'wait'],
  [['end'], 'end'],
];

export function helpDialog(words: Words): TemplateResult {
  const list = (entries: typeof KEYS) =>
    html`<dl>${entries.map(([keys, code]) => html`<dt>${keys.map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${words.say(`help.${code}`)}</dd>`)}</dl>`;
  const content = html`${list(KEYS)}<h2>${words.say('help.lines')}</h2>${list(LINES)}`;
  return dialog('help', words.say('help.title'), words, content);
}

export function showHelp(): void {
  document.querySelector<HTMLDialogElement>('#help')?.showModal();
}
