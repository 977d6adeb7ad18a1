// Sends what the reader asks for, and plays its effects.

import { ScenarioError } from '../runtime/errors.js';
import type { Command, Probe, Suggestion, Wish } from '../runtime/generated.js';
import type { Item } from '../runtime/scenario.js';
import { patched, removeItem } from './edits.js';
import type { Edit, Session } from './session.js';

/** The effects of a sent item play a little faster than the script: the reader is waiting for them. */
const PACE = 1.4;

export class Sender {
  private chosenPartition = 0;

  constructor(private readonly session: Session) {}

  get partition(): number {
    return Math.min(this.chosenPartition, this.session.settings.lag.length - 1);
  }

  set partition(partition: number) {
    this.chosenPartition = partition;
    this.session.notify('step');
  }

  /** The key of the last event read, or else of the first to come. */
  get key(): string {
    const { session } = this;
    const read = session.itemsRead(session.playback.destination);
    const event = session.input.findLast((item, index) => index < read && item.time !== undefined);
    return event ? (event.key ?? '') : (session.trace.key(0) ?? '');
  }

  suggest(wish: Wish, key = this.key): Suggestion {
    return this.session.trace.suggest(this.session.playback.destination, wish, key, this.partition);
  }

  /** The event that pointing at `position` on a key's lane stands for. */
  probe(key: string, position: number): Probe {
    const { settings, playback, trace, input } = this.session;
    const probe = { step: playback.destination, key, time: position, partition: this.partition };
    // Two clocks always has the events' own times across.
    if (this.session.view === 'clocks') return probe;
    if (settings.window.type === 'count') {
      const read = this.session.itemsRead(probe.step);
      const last = input.findLastIndex((item, index) => index < read && item.time !== undefined);
      return { ...probe, time: (last < 0 ? 0 : trace.timeOf(last)) + trace.pace() };
    }
    if (settings.time === 'event') return probe;
    // Where the clock decides, pointing ahead means "then", and the past cannot be reached.
    const lag = settings.time === 'processing' ? (settings.lag[this.partition] ?? 0) : 0;
    return { ...probe, at: Math.max(position - lag, trace.earliestAt(probe.step)) };
  }

  sendEvent({ key, time, at }: Pick<Probe, 'key' | 'time' | 'at'>): Promise<boolean> {
    return this.send([{ kind: 'event', key, time, value: null, partition: null, marker: false }], at);
  }

  /** Each command waits for the effects of the one before, as if they were typed one by one. */
  send(commands: Command[], at?: number): Promise<boolean> {
    return this.session.atomically((group) => this.sending(commands, group, at));
  }

  /** If an error is an `end` being in the way, this takes that end back. */
  remedy(error: unknown): (() => void) | undefined {
    if (!(error instanceof ScenarioError) || error.problem.code !== 'error.inject-ended') return undefined;
    const { session } = this;
    const index = Number(/\d+/.exec(error.path));
    return () => {
      while (session.itemsRead(session.playback.step) > index) {
        session.playback.seek(session.playback.step - 1);
      }
      session.changeNow(removeItem(session.scenario, index));
    };
  }

  private *sending(commands: Command[], group: string, at: number | undefined): Edit<void> {
    const { session } = this;
    const { playback } = session;
    const start = playback.destination;
    playback.seek(start);
    for (const command of commands) {
      const index = yield* this.apply(command, group, at);
      playback.seek(session.trace.settled(index));
    }
    const goal = playback.step;
    playback.seek(start);
    playback.playTo(goal, PACE * Math.min(commands.length, 4));
  }

  private *apply(command: Command, group: string, at: number | undefined): Edit<number> {
    const { session } = this;
    const { trace, playback, settings } = session;
    if (command.kind === 'wait') return yield* session.pausing(command.duration, group);
    if (command.kind === 'end') {
      // The rest of the script is kept, so the end goes after the last item that it would cut off.
      const cutOff = (item: Item) =>
        command.partition === null || (item.partition ?? 0) === command.partition;
      const last = session.input.findLastIndex(cutOff);
      if (last >= session.itemsRead(playback.step)) playback.seek(trace.settled(last));
      return yield* session.injecting(
        patched<Item>({ end: true }, { partition: command.partition ?? undefined }),
        group,
      );
    }
    const partition = command.partition ?? (settings.lag.length > 1 ? this.partition : undefined);
    if (command.kind === 'watermark') {
      return yield* session.injecting(
        { watermark: trace.writeTime(command.time, settings.time !== 'event'), partition },
        group,
      );
    }
    const event: Item = {
      at: at === undefined ? undefined : trace.writeTime(at, true),
      time: trace.writeTime(command.time, false),
      key: (command.key ?? this.key) || undefined,
      value: command.value ?? undefined,
      partition,
      marker: command.marker || undefined,
    };
    return yield* session.injecting(event, group);
  }
}
