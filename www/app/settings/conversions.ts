// Changing a type keeps as much of the old settings as still makes sense.

import type { Assigner, Settings, TimeDomain, Trigger } from '../../runtime/generated.js';
import type { Item, Scenario } from '../../runtime/scenario.js';
import { patched } from '../../session/edits.js';
import { writeDuration } from '../../studio/build.js';

/** `pace` is a round fraction of the present window, which sets the scale of the new one. */
export function withWindowType(
  type: Assigner['type'],
  { window }: Settings,
  pace: number,
): Partial<Scenario> {
  const size = window.type === 'tumbling' || window.type === 'sliding' ? window.size : 5 * pace;
  const windows: Record<Assigner['type'], Scenario['window']> = {
    tumbling: { type: 'tumbling', size: writeDuration(size) },
    sliding: { type: 'sliding', size: writeDuration(size), slide: writeDuration(Math.ceil(size / 2)) },
    session: { type: 'session', gap: writeDuration(2 * pace) },
    count: { type: 'count', size: 3 },
  };
  return type === 'count' ? { window: windows.count, trigger: undefined } : { window: windows[type] };
}

function continuous(time: TimeDomain) {
  return time === 'processing' ? 'continuous-processing-time' : 'continuous-event-time';
}

export function withTime(time: TimeDomain, { trigger }: Scenario): Partial<Scenario> {
  return trigger && 'every' in trigger ? { time, trigger: { ...trigger, type: continuous(time) } } : { time };
}

export function withTriggerType(
  type: Trigger['type'],
  { time, purge }: Settings,
  pace: number,
): Partial<Scenario> {
  const triggers: Record<Trigger['type'], NonNullable<Scenario['trigger']>> = {
    default: { type: 'default' },
    count: { type: 'count', count: 2 },
    continuous: { type: continuous(time), every: writeDuration(2 * pace) },
  };
  return { trigger: patched(triggers[type], { purge: purge || undefined }) };
}

/** A list of lags has to stay as long as the number of partitions. */
export function withPartitions(partitions: number, { lag }: Scenario): Partial<Scenario> {
  if (!Array.isArray(lag) || !(partitions >= 1 && partitions <= 256)) return { partitions };
  return { partitions, lag: Array.from({ length: partitions }, (_, partition) => lag[partition] ?? 0) };
}

export function withLag(
  partition: number,
  value: string | number,
  { lag }: Scenario,
  partitions: number,
): Partial<Scenario> {
  if (partitions === 1) return { lag: value };
  return { lag: (Array.isArray(lag) ? lag : Array(partitions).fill(lag ?? 0)).with(partition, value) };
}

/** Spreads the items of the partitions that go over those that stay. */
export function foldedInto(partitions: number, scenario: Scenario): Partial<Scenario> {
  const isGone = (item: Item) => (item.partition ?? 0) >= partitions;
  const kept = (scenario.input ?? []).filter((item) => !(item.end && isGone(item)));
  const input = kept.map((item) =>
    isGone(item) ? { ...item, partition: (item.partition ?? 0) % partitions } : item,
  );
  return { ...withPartitions(partitions, scenario), input };
}

/** Each watermark placed by hand becomes a wait, so that everything else arrives when it did. */
export function inProcessingTime(scenario: Scenario): Partial<Scenario> {
  const wait = (item: Item) => patched(item, { watermark: undefined, partition: undefined });
  return {
    ...withTime('processing', scenario),
    input: scenario.input?.map((item) => ('watermark' in item ? wait(item) : item)),
  };
}
