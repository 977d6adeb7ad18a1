// The settings that the Compare view sets beside a scenario's own.

import { Loading } from '../runtime/loading.js';
import type { Scenario } from '../runtime/scenario.js';
import type { Session } from './session.js';

export type Compared = Pick<Session, 'engine' | 'scenario' | 'settings' | 'trace'>;

export type Others = NonNullable<Scenario['compare']>;

function withDelay({ engine, scenario, settings }: Compared, delay: number): Others[number] {
  const type = ['monotonous', 'none'].includes(settings.watermark.type) ? 'bounded' : settings.watermark.type;
  return { watermark: { ...scenario.watermark, type, delay: engine.wasm.writeDuration(delay) } };
}

export const PRESETS: Record<string, (session: Compared) => Others> = {
  times: ({ settings }) =>
    (['event', 'ingestion', 'processing'] as const)
      .filter((time) => time !== settings.time)
      .map((time) => ({ time })),
  delays: (session) => [
    withDelay(session, session.settings.watermark.delay > 0 ? 0 : 3 * session.trace.pace()),
  ],
  // The same patience, spent all on the delay or all on the allowed lateness.
  lateness: (session) => {
    const { watermark, allowedLateness } = session.settings;
    const patience = watermark.delay + allowedLateness || 3 * session.trace.pace();
    const delays = [patience, 0].filter(
      (delay) => delay !== watermark.delay || patience - delay !== allowedLateness,
    );
    return delays.map((delay) => ({
      ...withDelay(session, delay),
      allowedLateness: session.engine.wasm.writeDuration(patience - delay),
    }));
  },
  windows: ({ engine, settings, trace }) => {
    const length = (paces: number) => engine.wasm.writeDuration(paces * trace.pace());
    return [
      {
        window:
          settings.window.type === 'tumbling'
            ? { type: 'session', gap: length(3) }
            : { type: 'tumbling', size: length(5) },
      },
    ];
  },
};

export function pinned({ scenario }: Compared): Others {
  const {
    time = 'event',
    window,
    watermark = {},
    allowedLateness = 0,
    trigger,
    aggregate = 'count',
  } = scenario;
  return [
    {
      time,
      window,
      watermark,
      allowedLateness,
      aggregate,
      ...(window.type !== 'count' && { trigger: trigger ?? {} }),
    },
  ];
}

export function othersOf(compared: Compared): Others {
  if (compared.scenario.compare?.length) return compared.scenario.compare;
  const usesWatermarks = compared.settings.time !== 'processing' && compared.settings.window.type !== 'count';
  return PRESETS[usesWatermarks ? 'delays' : 'windows']?.(compared) ?? [];
}

/** The work of running the scenario's input under another setting. */
export function runOther({ engine, trace }: Compared, other: Others[number]): Loading {
  // A count window brings its own trigger, whatever the scenario has.
  const changes = other.window?.type === 'count' ? { ...other, trigger: null } : other;
  return new Loading(engine, () => trace.configure(JSON.stringify(changes)), { shown: true });
}
