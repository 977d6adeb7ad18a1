// Writes the tag, the iframe and the self-contained page that show a scenario elsewhere.

import { withAttributes } from '../../player/attributes.js';
import { withTrace } from '../../runtime/loading.js';
import type { Words } from '../../runtime/messages.js';
import type { Item } from '../../runtime/scenario.js';
import type { Linked } from '../../session/link.js';
import type { Session } from '../../session/session.js';
import { writeDuration } from '../../studio/build.js';

export type Attributes = Record<string, string | true | undefined>;

/** Past this, a list of events is no longer something to edit by hand. */
const MAX_READABLE_ITEMS = 40;

/** Braces too, which MDX and Vue would read as code. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"{}]/g, (c) => `&#${c.charCodeAt(0)};`);
}

function entry({ trace, settings }: Session, item: Item, index: number): string {
  const at = trace.clockOf(index);
  const gap = at - (index > 0 ? trace.clockOf(index - 1) : 0);
  const time = () =>
    trace.writeTime(trace.timeOf(index), item.time === undefined && settings.time !== 'event');
  const options = [
    item.partition !== undefined && `p=${item.partition}`,
    item.marker && 'marker',
    gap !== 1000 && `@${trace.writeTime(at, true)}`,
  ];
  if (item.time !== undefined)
    return [item.key, time(), item.value?.toString(), ...options].filter(Boolean).join(' ');
  if (item.watermark !== undefined) return ['watermark', time(), ...options].filter(Boolean).join(' ');
  return item.end ? ['end', ...options].filter(Boolean).join(' ') : `wait ${writeDuration(gap)}`;
}

function describe(session: Session): Record<string, string | undefined> {
  const { settings, scenario, view } = session;
  const { window, watermark, trigger, lag } = settings;
  const unless = <T>(value: T, usual: T, write: (value: T) => string = String) =>
    value === usual ? undefined : write(value);
  const lengths =
    window.type === 'session'
      ? [window.gap]
      : [window.size, ...('slide' in window && window.slide ? [window.slide] : [])];
  const firing = [
    trigger.type,
    trigger.type === 'count' && trigger.count,
    trigger.type === 'continuous' && writeDuration(trigger.every),
    settings.purge && 'purge',
  ];
  return {
    time: unless(settings.time, 'event'),
    window: [window.type, ...lengths.map(window.type === 'count' ? String : writeDuration)].join(' '),
    offset: unless('offset' in window ? window.offset : 0, 0, writeDuration),
    watermark: unless(watermark.type, 'bounded'),
    delay: unless(watermark.delay, 0, writeDuration),
    interval: unless(watermark.interval, 200, writeDuration),
    emit: unless(watermark.emit, 'periodic'),
    'idle-timeout': unless(watermark.idleTimeout ?? 0, 0, writeDuration),
    'allowed-lateness': unless(settings.allowedLateness, 0, writeDuration),
    'late-data': unless(settings.lateData, 'drop'),
    trigger: unless(firing.filter(Boolean).join(' '), 'default'),
    aggregate: unless(settings.aggregate, 'count'),
    partitions: unless(lag.length, 1),
    lag: lag.some(Boolean) ? lag.map((each) => writeDuration(each)).join(' ') : undefined,
    outputs: unless(settings.outputs, 1),
    'time-zone': scenario.timeZone,
    axis: unless(settings.axis, 'auto'),
    view: unless(view, 'timeline'),
    events: session.input.map((item, index) => entry(session, item, index)).join(', ') || undefined,
  };
}

/** The scenario as attributes that a person can edit, if they read back as the very same run. */
export function readableAttributes(session: Session, words: Words): Attributes | undefined {
  const { engine, scenario, input, trace } = session;
  if (
    input.length > MAX_READABLE_ITEMS ||
    scenario.lesson ||
    (scenario.compare && session.view === 'compare')
  )
    return undefined;
  const attributes = describe(session);
  try {
    const copy = withAttributes(engine, { window: scenario.window }, (name) => attributes[name], words);
    const gist = (items: Item[], run: typeof trace) =>
      JSON.stringify([
        items.map((item, index) => [item.key ?? '', item.value ?? 1, run.timeOf(index), run.clockOf(index)]),
        run.results(0, run.steps()),
      ]);
    const isSame = withTrace(engine, copy, (rerun) => gist(copy.input ?? [], rerun)) === gist(input, trace);
    return isSame ? attributes : undefined;
  } catch {
    // Some key is not something that the attribute's grammar can say.
    return undefined;
  }
}

function tag(attributes: Attributes, inside: string): string {
  const set = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const written = set.map(([name, value]) =>
    value === true ? name : `${name}="${escapeHtml(value ?? '')}"`,
  );
  // One line: Markdown only takes an unknown tag as HTML when it is not broken.
  return `<latecomer-player ${written.join(' ')}>${escapeHtml(inside)}</latecomer-player>`;
}

export function tagSnippet(site: URL, attributes: Attributes, title: string): string {
  return `<script type="module" src="${escapeHtml(new URL('element.js', site).href)}"></script>\n${tag(attributes, title)}`;
}

export function iframeSnippet(
  site: URL,
  link: string,
  options: Attributes,
  title: string,
  height: number,
): string {
  const url = new URL(`embed.html#s=${link}`, site);
  for (const [name, value] of Object.entries(options))
    if (value) url.searchParams.set(name, value === true ? '' : value);
  return `<iframe src="${escapeHtml(url.href)}" title="${escapeHtml(title)}" width="100%" height="${height}" frameborder="0" loading="lazy"></iframe>`;
}

/** `script` is the classic build. The scenario goes in as JSON in which no tag can occur. */
export function standalonePage(
  script: string,
  { scenario, view }: Linked,
  options: Attributes,
  title: string,
): string {
  const json = JSON.stringify(JSON.stringify({ ...scenario, view })).replaceAll('<', '\\u003c');
  return `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeHtml(title)}</title>
<style>body { max-width: 960px; margin: 16px auto; padding: 0 8px; font-family: system-ui, sans-serif; }</style>
<main>
<h1>${escapeHtml(title)}</h1>
${tag(options, '')}
</main>
<script>${script.replace(/<(?=\/script|!--)/gi, '\\x3c')}</script>
<script>document.querySelector('latecomer-player').scenario = ${json};</script>
`;
}
