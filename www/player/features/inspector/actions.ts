// Does what a fix says, to the scenario's text.

import type { Action, Fix, Sent } from '../../../runtime/generated.js';
import type { Item, Scenario } from '../../../runtime/scenario.js';
import { patched, removeItem, withClocks } from '../../../session/edits.js';
import type { Edit, Session } from '../../../session/session.js';

function itemOf({ trace, settings }: Session, sent: Sent): Item {
  const at = trace.writeTime(sent.at, true);
  if (sent.kind === 'wait') return { at };
  const time = trace.writeTime(sent.time, settings.time !== 'event');
  const partition = settings.lag.length > 1 ? sent.partition : undefined;
  if (sent.kind === 'watermark') return { at, watermark: time, partition };
  return { at, time, key: sent.key || undefined, partition, marker: sent.marker || undefined };
}

function* sending(session: Session, items: Sent[], group: string): Edit<void> {
  const { playback } = session;
  const start = playback.step;
  for (const sent of items) {
    const index = yield* session.injecting(itemOf(session, sent), group);
    playback.seek(session.trace.stepAt({ read: index + 1, clock: sent.at, beat: 0 }));
  }
  playback.seek(start);
}

function edited(
  { engine, scenario, trace, input }: Session,
  action: Exclude<Action, { kind: 'seek' | 'send' }>,
): Scenario {
  const watermark = scenario.watermark ?? {};
  const value = 'value' in action ? engine.wasm.writeDuration(action.value) : '';
  switch (action.kind) {
    case 'delay': {
      const type = watermark.type === 'monotonous' ? 'bounded' : watermark.type;
      return { ...scenario, watermark: patched(watermark, { type, delay: value }) };
    }
    case 'lateness':
      return { ...scenario, allowedLateness: value };
    case 'idle-timeout': {
      const waited =
        action.wait === null ? scenario.input : [...input, { at: trace.writeTime(action.wait, true) }];
      return { ...scenario, watermark: { ...watermark, idleTimeout: value }, input: waited };
    }
    case 'offset':
      return { ...scenario, window: Object.assign({}, scenario.window, { offset: value }) };
    case 'default-trigger':
      return patched(scenario, { trigger: undefined });
    case 'remove':
      // The engine tried it with every other item arriving when it did.
      return removeItem({ ...scenario, input: withClocks(input, trace, trace.clocks()) }, action.item);
    case 'seconds-to-millis': {
      const scaled = (item: Item, index: number) => {
        const field = (['time', 'watermark'] as const).find((name) => name in item);
        return field ? { ...item, [field]: trace.timeOf(index) * 1000 } : item;
      };
      return { ...scenario, input: input.map(scaled) };
    }
  }
}

/** If the selected window now fires later on, this plays to there, so that the reader sees it happen. */
export async function perform(session: Session, action: Action): Promise<void> {
  const { playback } = session;
  playback.pause();
  if (action.kind === 'seek') return playback.seek(action.step);
  if (action.kind === 'send') await session.atomically((group) => sending(session, action.items, group));
  else await session.change(edited(session, action));
  const fixes: Fix[] =
    session.selected?.kind === 'window' ? session.trace.fixes(session.selected, playback.step) : [];
  const seek = fixes.map((fix) => fix.action).find((later) => later.kind === 'seek');
  if (seek) playback.playTo(seek.step, Math.max(1.4, (seek.step - playback.step) / 3));
}
