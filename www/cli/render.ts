// latecomer render: one step as SVG, without a browser.

import { parseArgs } from 'node:util';
import theme from '../player/theme.css?raw';

import type { Ink, Request } from '../runtime/generated.js';
import { variantsOf } from '../runtime/loading.js';
import { finishNow } from '../runtime/scheduler.js';
import { VIEWS } from '../runtime/views.js';
import type { StudioTrace } from '../studio/build.js';
import { WORDS } from '../studio/words.js';
import { print, writeText } from './io.js';
import { runFile } from './scenario.js';

function oneOf<T extends string>(
  flag: string,
  value: string | undefined,
  choices: readonly T[],
): T | undefined {
  if (value === undefined || choices.includes(value as T)) return value as T | undefined;
  throw new Error(`--${flag} takes one of ${choices.join(', ')}, not "${value}".`);
}

function between(flag: string, value: string | undefined, least: number, most: number): number | undefined {
  if (value === undefined) return undefined;
  if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
  throw new Error(`--${flag} takes a whole number from ${least} to ${most}, not "${value}".`);
}

/** The player's own colours and fonts, from its style sheet. */
function look(inks: Ink[], isDark: boolean): { family: string; colours: string[] } {
  const colour = (ink: Ink) =>
    new RegExp(`--${ink}: .*light-dark\\((#\\w+), (#\\w+)\\)`).exec(theme)?.[isDark ? 2 : 1] ?? '';
  const family = /--latecomer-font,([^)]*)/.exec(theme)?.[1] ?? '';
  return { family: family.replace(/\s+/g, ' ').trim(), colours: inks.map(colour) };
}

export async function render(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const options = {
    output: { ...text, short: 'o' },
    step: text,
    view: text,
    lang: text,
    theme: text,
    width: text,
  };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [file, ...others] = positionals;
  if (file === undefined || others.length > 0)
    throw new Error('render takes one FILE. See latecomer --help.');
  const { output = '-' } = values;
  if (/\.(png|gif|jpe?g|pdf)$/i.test(output))
    throw new Error(
      `render writes SVG, so ${output} would be misnamed. The app's Share dialog makes PNG and GIF.`,
    );

  const { engine, trace, scenario } = await runFile(file, true);

  const request: Request = {
    view: oneOf('view', values.view, VIEWS) ?? trace.settings().view,
    step: between('step', values.step, 0, trace.steps()) ?? trace.steps(),
    phase: 1,
    width: between('width', values.width, 320, 4000) ?? 800,
    room: 520,
  };
  for (const variant of request.view === 'compare' ? variantsOf(engine, () => trace) : [])
    trace.compareWith(finishNow(variant) as StudioTrace);
  const words = WORDS[oneOf('lang', values.lang, ['en', 'zh']) ?? 'en'];
  const { family, colours } = look(
    engine.wasm.Painter.inks(),
    oneOf('theme', values.theme, ['light', 'dark']) === 'dark',
  );
  const svg = trace.estimatedSvg(words.templates, family, colours, request, words.pick(scenario?.title));
  return output === '-' ? print(svg) : writeText(output, svg);
}
