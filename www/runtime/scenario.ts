// The public types. docs/scenario.md explains each field.

import type { Aggregate, Axis, Emit, Generator, LateData, TimeDomain, View } from './generated.js';

/** Milliseconds, or text such as `"200ms"`, `"1.5s"` or `"1h"`. */
export type Duration = number | string;

/** A duration since the epoch, a time of day such as `"08:36"`, or ISO 8601. */
export type Time = number | string;

/** An event (`time`), a watermark placed by hand, an `end`, or a bare `at` that lets time pass. */
export interface Item {
  at?: Time;
  time?: Time;
  key?: string;
  value?: number;
  partition?: number;
  marker?: boolean;
  watermark?: Time;
  end?: true;
}

export interface Scenario {
  $schema?: string;
  version?: 1;
  title?: string | { en?: string; zh?: string };
  time?: TimeDomain;
  window:
    | { type: 'tumbling'; size: Duration; offset?: Duration }
    | { type: 'sliding'; size: Duration; slide: Duration; offset?: Duration }
    | { type: 'session'; gap: Duration }
    | { type: 'count'; size: number; slide?: number };
  watermark?: {
    type?: Generator;
    delay?: Duration;
    interval?: Duration;
    emit?: Emit;
    idleTimeout?: Duration;
  };
  allowedLateness?: Duration;
  lateData?: LateData;
  trigger?: { purge?: boolean } & (
    | { type?: 'default' }
    | { type: 'count'; count: number }
    | { type: 'continuous-event-time' | 'continuous-processing-time'; every: Duration }
  );
  aggregate?: Aggregate;
  partitions?: number;
  lag?: Duration | Duration[];
  timeZone?: string;
  axis?: Axis;
  view?: View;
  outputs?: number;
  /** One or two other settings for the Compare view. Each field replaces the scenario's own. */
  compare?: Partial<
    Pick<Scenario, 'time' | 'window' | 'watermark' | 'allowedLateness' | 'trigger' | 'aggregate'>
  >[];
  /** Stops, questions and challenges: see docs/course.md. Nothing in it changes the run. */
  lesson?: object;
  input?: Item[];
}

/** `watermark` is the operator's at that moment: `null` before the first, `"end"` for +∞. */
export type Result = { at: number; watermark: number | null | 'end' } & (
  | { kind: 'watermark' }
  | { kind: 'fire'; key: string; start?: number; end?: number; events: number[]; value: number }
  | { kind: 'late'; event: number }
);

export interface Summary {
  events: number;
  firings: number;
  late: number;
}
