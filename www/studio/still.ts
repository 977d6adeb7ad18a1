// Pictures that need no canvas: their look, and the still that stands in a player's tag until it is live.

import theme from '../player/theme.css?raw';
import type { Ink } from '../runtime/generated.js';
import type { Words } from '../runtime/messages.js';
import type { StudioSession } from './build.js';

/** What a figure puts under its picture, as player.css and bar.css have it. */
const [BAR_HEIGHT, CAPTION_HEIGHT] = [40, 48];

/** The player's own colours and fonts, from its style sheet. Unless `light` or `dark` is chosen, they follow the page's. */
export function look(inks: Ink[], chosen: string | null): { family: string; colours: string[] } {
  const colour = (ink: Ink) =>
    new RegExp(`--${ink}: .*(light-dark\\((#\\w+), (#\\w+)\\))`).exec(theme)?.[
      ['light', 'dark'].indexOf(chosen ?? '') + 2
    ] ?? '';
  const family = /--latecomer-font,([^)]*)/.exec(theme)?.[1] ?? '';
  return { family: family.replace(/\s+/g, ' ').trim(), colours: inks.map(colour) };
}

export interface Still {
  words: Words;
  width: number;
  /** The element's attributes. */
  theme: string | null;
  controls: string | null;
}

/** One line without braces, so that Markdown, MDX and Vue leave it alone. */
export function stillOf(
  { engine, trace, settings, view, playback }: StudioSession,
  { words, width, theme, controls }: Still,
): string {
  const { isFigure, knobs, layers } = settings.presentation;
  const hasBar = knobs.length > 0 || (controls === null ? isFigure : /replay|late/.test(controls));
  const below = (hasBar ? BAR_HEIGHT : 0) + (isFigure && layers.includes('caption') ? CAPTION_HEIGHT : 0);
  const { family, colours } = look(engine.wasm.Painter.inks(), theme);
  return trace
    .stillSvg(
      words.templates,
      family,
      colours,
      { view, step: playback.step, phase: 1, width, room: 380 },
      below,
    )
    .replace(/ width="[\d.]+"/, ' slot="still" display="block" width="100%" preserveAspectRatio="xMinYMin"')
    .replace(' xml:space="preserve"', '')
    .replace(/\n|[{}]/g, (found) => (found === '\n' ? '' : `&#${found.charCodeAt(0)};`));
}
