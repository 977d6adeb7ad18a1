// An endless stream. Each second of it is a pure function of the seed, so nothing has to be remembered.

import type { Item } from '../../runtime/format.js';
import type { Knobs, Outage, Story } from './stories.js';

export interface Stream {
  story: Story;
  knobs: Knobs;
  seed: number;
  partitions: number;
  /** Whether some events carry the marker that punctuated watermarks wait for. */
  markers: boolean;
}

export type Event = Item & { at: number; time: number; key: string };

const SECOND = 1000;
/** Timestamps are round, so that their labels are short. */
const GRAIN = 100;
const STRAGGLE = { least: 4000, most: 14_000 };

/** A number in [0, 1) that depends on nothing but the arguments. */
function noise(...parts: number[]): number {
  const stir = (hash: number, part: number) => {
    const mixed = Math.imul(hash ^ part ^ (hash >>> 15), 0x2c1b3c6d) + 0x297a2d39;
    return Math.imul(mixed ^ (mixed >>> 13), 0x5bd1e995);
  };
  return ([...parts, 0].reduce(stir, 1) >>> 0) / 2 ** 32;
}

/** The events that would arrive in one second, were there no outage. */
function sent({ story, knobs, seed, partitions, markers }: Stream, second: number): Event[] {
  const { keys, skew } = story;
  const first = Math.floor(second * knobs.rate);
  const count = Math.floor((second + 1) * knobs.rate) - first;
  return Array.from({ length: count }, (_, index) => {
    const [serial, draw] = [first + index, (purpose: number) => noise(seed, second, index, purpose)];
    const at = (second + (index + 0.7 * draw(0)) / count) * SECOND;
    const straggle = STRAGGLE.least + draw(1) * (STRAGGLE.most - STRAGGLE.least);
    const heldUp = draw(2) * knobs.disorder + (draw(3) < knobs.stragglers ? straggle : 0);
    const key = keys[serial % keys.length] ?? '';
    const ahead = skew?.key === key && at >= skew.from ? skew.by : 0;
    return {
      at: Math.floor(at),
      // Nothing happened before 0, and the first events should not all pile up there.
      time: Math.floor((heldUp < at ? at - heldUp : at * (1 - draw(2) / 2)) / GRAIN) * GRAIN + ahead,
      key,
      ...(partitions > 1 && { partition: serial % partitions }),
      ...(markers && draw(4) < 0.3 && { marker: true }),
    };
  });
}

/** Squeezes all that the outage held back into the time of catching up, in its order. */
function delivered(event: Event, { key, period, from, until, caughtUp }: Outage): Event {
  const since = event.at % period;
  if (event.key !== key || since < from || since >= caughtUp) return event;
  const squeezed = until + ((since - from) * (caughtUp - until)) / (caughtUp - from);
  return { ...event, at: event.at - since + Math.floor(squeezed) };
}

/** The events that arrive in one second, in order. */
export function arrivals(stream: Stream, second: number): Event[] {
  const { outage } = stream.story;
  if (!outage) return sent(stream, second);
  const earlier = Math.min((outage.until - outage.from) / SECOND, second);
  return Array.from({ length: earlier + 1 }, (_, index) => sent(stream, second - earlier + index))
    .flat()
    .map((event) => delivered(event, outage))
    .filter(({ at }) => Math.floor(at / SECOND) === second)
    .sort((a, b) => a.at - b.at);
}
