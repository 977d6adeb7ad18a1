// One scenario being played with: its run, its playhead and its history.

import type { Engine, Job, Trace } from '../runtime/engine.js';
import type { Moment, Settings, Target, View } from '../runtime/generated.js';
import { Loading } from '../runtime/loading.js';
import type { Item, Scenario } from '../runtime/scenario.js';
import { changesText, type ScenarioText, toText } from '../runtime/scenario-text.js';
import { finish, finishNow, type Work, work } from '../runtime/scheduler.js';
import { insertPause, withClocks } from './edits.js';
import { afterEdit, afterRedo, afterUndo, type History, NO_HISTORY, type Snapshot } from './history.js';
import { Playback } from './playback.js';

/** `scenario`: it has changed, and been run again. `step`: anything else that the page shows. `frame`: the picture alone. */
export type Change = 'scenario' | 'step' | 'frame';

/** All that it takes to bring a reader's work back. */
export interface Saved extends Snapshot, History {
  view: View;
}

/** An edit that yields each run that it needs, and is given back the finished trace. */
export type Edit<T> = Generator<Work, T, Trace>;

/** Showing progress repaints the page, which must not take the time that the run needs. */
const PROGRESS_MS = 200;
const BLANK: Scenario = { window: { type: 'tumbling', size: '5s' } };

export class Session {
  scenario = BLANK;
  settings: Settings;
  steps = 0;
  /** Counts scenarios that replaced the last one whole, as opposed to editing it. */
  loads = 0;
  /** Counts undos and redos. */
  travels = 0;
  selected: Target | undefined;
  /** A scenario names the view that it opens in; after that it is the reader's choice. */
  view: View = 'timeline';
  /** How far a long run has come, while one is under way. */
  progress: number | undefined;
  readonly playback = new Playback(this, (what) => this.notify(what));
  private readonly listeners = new Set<(change: Change) => void>();
  private current: Trace | undefined;
  private history = NO_HISTORY;
  private group: string | undefined;
  private attempt = 0;

  constructor(readonly engine: Engine) {
    this.settings = this.wake().settings();
  }

  /** The scenario's run. After `sleep` or a panic, there is none until `wake`. */
  get trace(): Trace {
    if (!this.engine.isAlive(this.current)) throw new Error('The session is asleep.');
    return this.current;
  }

  /** Gives the run's memory back. */
  sleep(): void {
    this.current = this.engine.free(this.current);
  }

  /** Runs the scenario again, if its run has been given back or lost to a panic. */
  wake(): Trace {
    const { engine } = this;
    if (!engine.isAlive(this.current)) this.current = finishNow(new Loading(engine, toText(this.scenario)));
    return this.trace;
  }

  subscribe(listener: (change: Change) => void): void {
    this.listeners.add(listener);
  }

  notify(change: Change): void {
    for (const listener of this.listeners) listener(change);
  }

  nextStop(step: number, forward: boolean): number {
    return this.trace.nextStop(step, forward);
  }

  get input(): Item[] {
    return this.scenario.input ?? [];
  }

  itemsRead(step: number): number {
    return (this.trace.moment(step) as Moment).read;
  }

  snapshot(): Snapshot {
    const { step } = this.playback;
    return { scenario: this.scenario, moment: step < this.steps ? this.trace.moment(step) : undefined };
  }

  /** Without a moment, to the end. */
  goTo(moment: Moment | undefined): void {
    this.playback.seek(stepOf(this.trace, moment));
  }

  select(target: Target | undefined): void {
    this.selected = target;
    this.notify('step');
  }

  show(view: View): void {
    this.view = view;
    if (this.selected?.panel) this.selected = undefined;
    this.notify('step');
  }

  /** Replaces the scenario, and goes to the step that `place` gives. Resolves to false if it was overtaken. */
  load(text: ScenarioText, place: (trace: Trace) => number = () => 0): Promise<boolean> {
    return this.loadWith(text, place, () => this.loads > 0 && this.remember());
  }

  /** The same as part of the last load, and not as a step of its own to undo. */
  amendLoad(text: ScenarioText, place: (trace: Trace) => number): Promise<boolean> {
    return this.loadWith(text, place, () => {});
  }

  /** Loads a scenario at its moment. */
  open({ scenario, moment }: Snapshot): Promise<boolean> {
    return this.load(toText(scenario), (trace) => stepOf(trace, moment));
  }

  save(): Saved {
    return { ...this.snapshot(), view: this.view, ...this.history };
  }

  /** Brings saved work back, with its history in place of this one. */
  async restore(text: ScenarioText, saved: Partial<Omit<Saved, 'scenario'>>): Promise<boolean> {
    const { moment, view, past = [], future = [] } = saved;
    const replaceHistory = () => {
      this.history = { past, future };
      this.endGroup();
    };
    const isShown = await this.loadWith(text, (trace) => stepOf(trace, moment), replaceHistory);
    if (isShown && view) this.show(view);
    return isShown;
  }

  /**
   * Runs an edited scenario and keeps the playhead's moment. Changes of the same `group` undo as one,
   * until `endGroup`. A small scenario is in place when this returns; a bad one changes nothing.
   */
  async change(scenario: Scenario, group?: string): Promise<boolean> {
    return this.runThen(this.job(scenario), (trace) => {
      const { moment } = this.snapshot();
      this.remember(group);
      this.commit(scenario, trace, stepOf(trace, moment));
    });
  }

  /** The same at once, for an edit whose next part needs the new run. */
  changeNow(scenario: Scenario, group?: string): void {
    this.replace(scenario, finishNow(this.job(scenario)), group);
  }

  /** Adds an item just after the playhead, at once, and returns its index. */
  inject(item: Item, group?: string): number {
    const edit = this.injecting(item, group);
    return edit.next(finishNow(edit.next().value as Work)).value as number;
  }

  *injecting(item: Item, group?: string): Edit<number> {
    const { step } = this.playback;
    const index = this.itemsRead(step);
    const text = JSON.stringify(item) ?? 'null';
    const trace = yield this.derived((trace) => trace.inject(step, text));
    const old = this.trace.clocks();
    const before = new Float64Array(old.length + 1);
    before.set(old);
    before.copyWithin(index + 1, index)[index] = Number.NaN;
    const input = withClocks(this.input.toSpliced(index, 0, JSON.parse(text)), trace, trace.clocks(), before);
    this.replace({ ...this.scenario, input }, trace, group);
    return index;
  }

  /** Lets `duration` pass just after the playhead, and returns the index of the pause's last item. */
  *pausing(duration: number, group?: string): Edit<number> {
    const { read, clock } = this.trace.moment(this.playback.step) as Moment;
    // The clock starts at the first item, so a pause with nothing before it needs a beginning.
    const waits = read === 0 ? [clock, clock + duration] : [clock + duration];
    const trace = yield this.derived((trace) => trace.pause(read, new Float64Array(waits), duration));
    this.replace(insertPause(this.scenario, this.trace, read, waits, duration), trace, group);
    return read + waits.length - 1;
  }

  /**
   * Makes several edits as one step of history; if one fails, none of them stays. With a small scenario they
   * are in place when this returns. Resolves to false if they were cancelled or overtaken on the way.
   */
  async atomically(edits: (group: string) => Edit<void>): Promise<boolean> {
    const [before, history] = [this.snapshot(), this.history];
    const edit = edits('atomic');
    try {
      for (let next = edit.next(); !next.done; ) {
        const trace = work(next.value) ?? (await this.slowly(next.value));
        if (!trace) return false;
        this.wake();
        next = edit.next(trace);
      }
      return true;
    } catch (error) {
      if (this.scenario !== before.scenario) {
        const trace = finishNow(this.job(before.scenario));
        this.history = history;
        this.commit(before.scenario, trace, stepOf(trace, before.moment));
      }
      throw error;
    } finally {
      this.endGroup();
    }
  }

  endGroup(): void {
    this.group = undefined;
  }

  get canUndo(): boolean {
    return this.history.past.length > 0;
  }

  get canRedo(): boolean {
    return this.history.future.length > 0;
  }

  undo(): Promise<boolean> {
    return this.travel(this.history.past.at(-1), afterUndo);
  }

  redo(): Promise<boolean> {
    return this.travel(this.history.future.at(-1), afterRedo);
  }

  clearHistory(): void {
    this.history = NO_HISTORY;
  }

  /** Forgets all since some saved work, so that undo leads straight back to that. */
  forgetSince(saved: Saved): void {
    this.history = afterEdit(saved, { scenario: saved.scenario, moment: saved.moment });
    this.notify('step');
  }

  /** The latest earlier scenario that passes a test. */
  findEarlier(test: (scenario: Scenario) => boolean): Snapshot | undefined {
    return this.history.past.findLast(({ scenario }) => test(scenario));
  }

  /** Abandons a run that is under way. */
  cancel(): void {
    this.attempt += 1;
    this.progress = undefined;
    this.notify('step');
  }

  private loadWith(
    text: ScenarioText,
    place: (trace: Trace) => number,
    record: () => void,
  ): Promise<boolean> {
    const job = new Loading(this.engine, text, { shown: true, parsed: true });
    return this.runThen(job, (trace) => {
      record();
      this.loads += 1;
      this.view = (trace.settings() as Settings).view;
      this.playback.pause();
      this.selected = undefined;
      this.commit(job.scenario as Scenario, trace, place(trace));
    });
  }

  private async travel(target: Snapshot | undefined, moved: typeof afterUndo): Promise<boolean> {
    if (!target) return false;
    return this.runThen(this.job(target.scenario), (trace) => {
      this.history = moved(this.history, this.snapshot());
      this.travels += 1;
      this.endGroup();
      this.playback.pause();
      this.selected = undefined;
      this.commit(target.scenario, trace, stepOf(trace, target.moment));
    });
  }

  /** An unchanged input is not read again. */
  private job(scenario: Scenario): Work {
    const old = this.scenario;
    if (scenario.input !== old.input || scenario.timeZone !== old.timeZone)
      return new Loading(this.engine, toText(scenario), { shown: true });
    const cleared = Object.fromEntries(Object.keys(old).map((name) => [name, undefined]));
    const { input: _, ...settings } = { ...cleared, ...scenario };
    return this.derived((trace) => trace.configure(changesText(settings)));
  }

  /** A job that starts from the present run. */
  private derived(start: (trace: Trace) => Job): Work {
    return new Loading(this.engine, () => start(this.wake()), { shown: true });
  }

  private async runThen(job: Work, then: (trace: Trace) => void): Promise<boolean> {
    this.attempt += 1;
    const trace = work(job) ?? (await this.slowly(job));
    if (!trace) return false;
    // A long job may have outlasted the player's time in the page.
    this.wake();
    then(trace);
    return true;
  }

  /** Finishes a job in slices and shows its progress, unless it is cancelled or a newer one begins. */
  private async slowly(job: Work): Promise<Trace | undefined> {
    const attempt = ++this.attempt;
    let told = Number.NEGATIVE_INFINITY;
    const proceed = (progress: number) => {
      if (attempt !== this.attempt) return false;
      this.progress = progress;
      if (performance.now() - told < PROGRESS_MS) return true;
      this.notify('step');
      told = performance.now();
      return true;
    };
    try {
      return await finish(job, proceed);
    } finally {
      if (attempt === this.attempt) this.cancel();
    }
  }

  private replace(scenario: Scenario, trace: Trace, group: string | undefined): void {
    this.attempt += 1;
    this.remember(group);
    this.commit(scenario, trace, this.playback.step);
  }

  private remember(group?: string): void {
    if (group === undefined || group !== this.group) this.history = afterEdit(this.history, this.snapshot());
    this.group = group;
  }

  /** Windows and signals are numbered anew by every run, and items whenever one comes or goes. */
  private stillSelected(scenario: Scenario, trace: Trace): Target | undefined {
    const { selected } = this;
    if (!selected || selected.panel > 0 || selected.kind === 'signal') return undefined;
    if (selected.kind === 'window') {
      const id = trace.sameWindow(this.wake(), selected.id);
      return id === undefined ? undefined : { ...selected, id };
    }
    const isItem = selected.kind === 'event' || selected.kind === 'item';
    return isItem && (scenario.input?.length ?? 0) !== this.input.length ? undefined : selected;
  }

  private commit(scenario: Scenario, trace: Trace, step: number): void {
    this.selected = this.stillSelected(scenario, trace);
    this.sleep();
    this.scenario = scenario;
    this.current = trace;
    this.settings = trace.settings();
    this.steps = trace.steps();
    this.progress = undefined;
    this.playback.jump(step);
    this.notify('scenario');
  }
}

function stepOf(trace: Trace, moment: Moment | undefined): number {
  return moment ? trace.stepAt(moment) : trace.steps();
}
