import { html, type TemplateResult } from 'lit-html';
import { icon } from '../../player/icons.js';

/** A button of the top bar that opens a list of actions. */
export function menu(
  id: string,
  label: string,
  actions: [label: string, action: () => unknown][],
): TemplateResult {
  const entry = ([name, action]: (typeof actions)[number]) =>
    html`<button type="button" popovertarget=${id} popovertargetaction="hide" @click=${action}>${name}</button>`;
  // Under its button, as far as the window allows.
  const place = ({ currentTarget }: Event) => {
    const { left, bottom } = (currentTarget as Element).getBoundingClientRect();
    document
      .getElementById(id)
      ?.style.setProperty(
        'inset',
        `${bottom + 4}px auto auto ${Math.max(Math.min(left, innerWidth - 200), 10)}px`,
      );
  };
  return html`<button type="button" id="${id}-button" popovertarget=${id} @click=${place}>${label}${icon('down')}</button>
    <div id=${id} class="menu" popover>${actions.map(entry)}</div>`;
}
