// One scenario being played with: its run, its playhead and its history.

import type { Engine, Trace } from '../runtime/engine.js';
import type { Item, Scenario } from '../runtime/format.js';
import type { Edit, Moment, Sending, Settings, Target, View } from '../runtime/generated.js';
import { type Editing, Loading } from '../runtime/loading.js';
import { changesText, type ScenarioText, toText } from '../runtime/scenario-text.js';
import { finish, finishNow, type Work, work } from '../runtime/scheduler.js';

import { afterEdit, afterRedo, afterUndo, type History, NO_HISTORY, type Snapshot } from './history.js';
import { Playback } from './playback.js';

/** `scenario`: it has changed, and been run again. `step`: anything else that the page shows. `frame`: the picture alone. */
export type Change = 'scenario' | 'step' | 'frame';

/** All that it takes to bring a reader's work back. */
export interface Saved extends Snapshot, History {
  view: View;
}

/** Works out what to add to a run just after one of its steps. */
export type Send = (trace: Trace, step: number) => Sending;

/** Showing progress repaints the page, which must not take the time that the run needs. */
const PROGRESS_MS = 200;
export const BLANK: Scenario = { window: { type: 'tumbling', size: '5s' } };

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
    return this.trace.moment(step).read;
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

  /** The same for the page that holds the player, with the element's attributes laid over the text. */
  async loadForPage(text: ScenarioText, attributes: [string, string][]): Promise<boolean> {
    // Undo is for the reader's changes, not the page's.
    return this.loadWith(
      text,
      () => 0,
      () => this.clearHistory(),
      attributes,
    );
  }

  /** Loads as part of the last load, and not as a step of its own to undo. */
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
   * Makes edits, and keeps the playhead's moment. Those of the same `group` undo as one, until `endGroup`.
   * A small scenario is in place when this returns; a refused edit changes nothing.
   */
  edit(edits: Edit[], group?: string): Promise<boolean> {
    const job = this.editing([() => edits]);
    return this.runThen(job, (trace) => this.replace(job.scenario as Scenario, trace, group));
  }

  /** The same for a change that is no `Edit`, such as a lesson's. */
  async change(scenario: Scenario): Promise<boolean> {
    return this.runThen(this.job(scenario), (trace) => this.replace(scenario, trace));
  }

  /** The same at once. */
  changeNow(scenario: Scenario): void {
    this.replace(scenario, this.runNow(this.job(scenario)));
  }

  /** Makes edits that change only what comes after the playhead, which keeps its step. */
  editAhead(edits: Edit[]): Promise<boolean> {
    const job = this.editing([() => edits]);
    return this.runThen(job, (trace) => this.extend(job, trace));
  }

  /** The same for an item's JSON, at once. */
  inject(json: string): void {
    const job = this.editing([(trace) => [trace.sendJson(this.playback.step, json).edit]]);
    this.extend(job, this.runNow(job));
  }

  /** The same for several items, each after the effects of the one before. `then` gets the step where those end. */
  send(sends: Send[], then: (settled: number) => void): Promise<boolean> {
    const { step } = this.playback;
    let last = 0;
    const round = (send: Send, index: number) => (trace: Trace) => {
      const { edit, item } = send(trace, index === 0 ? step : trace.settled(last));
      last = item;
      return [edit];
    };
    const job = this.editing(sends.map(round));
    return this.runThen(job, (trace) => {
      this.extend(job, trace, step);
      then(trace.settled(last));
    });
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
    attributes?: [string, string][],
  ): Promise<boolean> {
    const job = new Loading(this.engine, text, { shown: true, parsed: true, attributes });
    return this.runThen(job, (trace) => {
      record();
      this.loads += 1;
      this.view = trace.settings().view;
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
    const { engine, scenario: old } = this;
    if (scenario.input !== old.input) return new Loading(engine, toText(scenario), { shown: true });
    const cleared = Object.fromEntries(Object.keys(old).map((name) => [name, undefined]));
    const { input: _, ...settings } = { ...cleared, ...scenario };
    return new Loading(engine, () => this.wake().configure(changesText(settings)), { shown: true });
  }

  private editing(rounds: Editing['rounds']): Loading {
    const { engine, scenario } = this;
    return new Loading(engine, { scenario, trace: () => this.wake(), rounds }, { shown: true });
  }

  private runNow(job: Work): Trace {
    const trace = finishNow(job);
    this.attempt += 1;
    return trace;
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

  private replace(scenario: Scenario, trace: Trace, group?: string): void {
    const { moment } = this.snapshot();
    this.remember(group);
    this.commit(scenario, trace, stepOf(trace, moment));
  }

  private extend(job: Loading, trace: Trace, step = this.playback.step): void {
    this.remember();
    this.commit(job.scenario as Scenario, trace, step);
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
