// Works out what a player is to show from its origin and its attributes, and loads that.

import { ScenarioError } from '../runtime/errors.js';
import { SCENARIO_ATTRIBUTES } from '../runtime/format.js';
import type { Words } from '../runtime/messages.js';
import { type ScenarioText, toText } from '../runtime/scenario-text.js';
import type { Linked } from '../session/link.js';
import { goToLinked, readLinked } from '../session/linking.js';
import { BLANK, type Session } from '../session/session.js';

import type { FeatureClass } from './feature.js';
import type { Origin } from './origin.js';

/** A scenario before the short attributes are laid over it. */
export interface Base {
  text?: ScenarioText;
  /** The link that it came from, which also says where to start. */
  linked?: Linked;
}

/** Gives an attribute's value, if it applies. */
export type Attribute = (name: string) => string | null;

export async function fetchBase(origin: Origin, features: FeatureClass[], words: Words): Promise<Base> {
  if (origin.kind !== 'attribute') return origin.kind === 'given' ? { text: origin.text } : {};
  const { name, value } = origin;
  const provide = features.map((feature) => feature.scenarios?.[name]).find(Boolean);
  if (provide) return { text: toText(await provide(value)) };
  if (name === 'link') {
    const linked = await readLinked(value, words);
    return { text: toText({ ...linked.scenario, view: linked.view ?? linked.scenario.view }), linked };
  }
  const response = await fetch(value).catch(() => undefined);
  if (response?.ok) return { text: await response.text() };
  const reason = response ? `HTTP ${response.status}` : words.say('error.network');
  throw new Error(words.say('error.fetch', { src: value, reason }));
}

/** Resolves to false if there was nothing to load, or a newer load overtook it. */
export async function loadInto(session: Session, { text }: Base, attribute: Attribute): Promise<boolean> {
  const attributes = SCENARIO_ATTRIBUTES.flatMap((name): [string, string][] => {
    const value = attribute(name)?.trim();
    return value ? [[name, value]] : [];
  });
  if (text === undefined && attributes.length === 0) return false;
  return session.loadForPage(text ?? toText(BLANK), attributes);
}

/** Begins where the link, and then the `start` and `autoplay` attributes, say. */
export function goToStart(session: Session, { linked }: Base, element: Element): void {
  const start = element.getAttribute('start')?.trim();
  if (linked) goToLinked(session, linked);
  if (start) session.playback.seek(startStep(session, start));
  if (element.hasAttribute('autoplay')) session.playback.play();
}

/** The step for a `start` attribute: `start`, `end`, a clock, `#` and a number of items, or all of a moment. */
function startStep({ trace, steps, input }: Session, start: string): number {
  if (start === 'start' || start === 'end') return start === 'end' ? steps : 0;
  const [, items, time, beat] = /^(?:#(\d{1,9}))?\s*(.*?)(?:\s\+(\d{1,9}))?$/s.exec(start) ?? [];
  const read = Math.min(Number(items ?? 0), input.length);
  if (!time) return read > 0 ? trace.settled(read - 1) : 0;
  try {
    const clock = trace.readTime(time, true);
    const readByThen = items ? read : trace.clocks().filter((at) => at <= clock).length;
    return trace.stepAt({ clock, read: readByThen, beat: Number(beat ?? 1e9) });
  } catch (error) {
    throw error instanceof ScenarioError ? new ScenarioError({ ...error, path: 'start' }) : error;
  }
}
