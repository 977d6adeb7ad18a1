// All that lies between a scenario and its picture, in slices: reading it, running it and indexing the run.

import type { Engine, Job, Trace, WasmObject } from './engine.js';
import { ScenarioError } from './errors.js';
import type { Item, Scenario } from './scenario.js';
import { type Parts, parseText, type ScenarioText, split } from './scenario-text.js';
import { finishNow, SLICE, type Work } from './scheduler.js';

interface Options {
  /** The run will be drawn, so its index is built now. */
  shown?: boolean;
  /** Fills in `scenario`. */
  parsed?: boolean;
}

/** Yields the share that is done after each slice. */
type Task<T> = Generator<number, T>;

/** A scenario's text, or a function that starts a job. */
type Input = ScenarioText | (() => Job);

export class Loading implements Work {
  scenario: Scenario | undefined;
  private task: Task<void>;
  private done = 0;
  /** What the task is working on, which is freed if it is abandoned. */
  private held: WasmObject | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly input: Input,
    private readonly options: Options = {},
  ) {
    this.task = this.load();
  }

  advance(): boolean {
    // A panic elsewhere has taken the work so far.
    if (this.held && !this.engine.isAlive(this.held)) [this.held, this.task] = [undefined, this.load()];
    try {
      const { done, value } = this.engine.guard(() => this.task.next());
      this.done = value ?? 1;
      return done === true;
    } catch (error) {
      this.free();
      throw error;
    }
  }

  progress(): number {
    return this.done;
  }

  finish(): Trace {
    return this.held as Trace;
  }

  free(): void {
    this.held = this.engine.free(this.held);
  }

  /** A small scenario goes through without yielding, so it is in place at once however slow the machine. */
  private *load(): Task<void> {
    const { engine, input } = this;
    const job = typeof input === 'function' ? input() : yield* this.read(input);
    const from = typeof input === 'function' ? 0 : 0.8;
    const share = (done: number) => from + ((1 - from) * done) / 2;
    this.held = engine.own(job);
    while (!job.advance(SLICE)) yield share(job.progress());
    const trace = job.finish();
    this.held = engine.own(trace);
    if (!this.options.shown) return;
    for (let done = trace.prepare(SLICE); done < 1; done = trace.prepare(SLICE)) yield share(1 + done);
  }

  private *read(text: ScenarioText): Task<Job> {
    if (typeof text === 'string') this.engine.wasm.Reader.admit(text.length);
    const scan = split(text);
    let scanned = scan.next();
    for (; !scanned.done; scanned = scan.next()) yield 0.1 * scanned.value;
    try {
      if (scanned.value) return yield* this.readParts(scanned.value);
    } catch (error) {
      // Only the whole text can give a syntax error its line and column.
      const isSyntax = error instanceof ScenarioError && error.problem.code === 'error.syntax';
      if (!isSyntax || typeof text !== 'string') throw error;
      this.free();
    }
    const job = new this.engine.wasm.Job(text as string);
    this.parse(text as string);
    return job;
  }

  private *readParts({ head, items, lists, count }: Parts): Task<Job> {
    const reader = new this.engine.wasm.Reader(head, items);
    this.held = this.engine.own(reader);
    this.parse(head);
    let done = 0;
    for (const list of lists) {
      reader.read(list);
      if (this.scenario?.input) for (const item of JSON.parse(list) as Item[]) this.scenario.input.push(item);
      done += 1;
      yield 0.1 + 0.7 * Math.min(done / count, 1);
    }
    const job = reader.start();
    this.free();
    return job;
  }

  private parse(text: string): void {
    if (this.options.parsed) this.scenario = parseText(text);
  }
}

/** Runs a small scenario at once, for the length of one look at its trace. */
export function withTrace<T>(engine: Engine, scenario: Scenario, use: (trace: Trace) => T): T {
  const trace = finishNow(new Loading(engine, JSON.stringify(scenario)));
  try {
    return use(trace);
  } finally {
    engine.free(trace);
  }
}
