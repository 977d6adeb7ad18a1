// Decides what a player loads, and when. Calls that come during a load wait for its end.

import type { Build } from '../runtime/build.js';
import type { ScenarioText } from '../runtime/scenario-text.js';
import type { Box } from './box.js';
import { emit } from './events.js';
import type { FeatureClass } from './feature.js';
import type { Base } from './opening.js';
import { ORIGIN_ATTRIBUTES, type Origin } from './origin.js';
import type { Shell } from './shell.js';
import { languageAround } from './surroundings.js';

/** What an entry file gives its players. */
export interface Setup extends Build {
  loadFeatures(): Promise<FeatureClass[]>;
}

/** One scenario that the page has asked for. */
interface Order {
  origin: Origin;
  base?: Promise<Base>;
  /** The attributes set since. Older ones do not apply to a scenario that was given whole. */
  changed: Set<string>;
  /** What holds again if this one is refused. */
  previous?: Order | undefined;
}

export class Loader {
  /** There is one once the engine has loaded. */
  shell: Shell | undefined;
  private order: Order = { origin: { kind: 'none' }, changed: new Set() };
  /** Whether the next load goes to the start, or stays where the reader is. */
  private rewinds = true;
  private latest: Promise<void> | undefined;
  private loads = 0;
  private isLoading = true;
  private readonly waiting: (() => void)[] = [];
  private release = () => {};
  private readonly started = new Promise<void>((resolve) => {
    this.release = resolve;
  });

  constructor(
    private readonly box: Box,
    private readonly setup: Setup,
  ) {}

  /** Nothing is downloaded before this is called. It settles when the last load has. */
  start(): Promise<void> {
    this.release();
    return this.latest ?? this.reload();
  }

  /** Makes a call now, or in its turn if the player is not ready. */
  whenReady(call: () => void): void {
    this.start();
    if (this.isLoading || this.waiting.length > 0) this.waiting.push(call);
    else call();
  }

  /** Loads a whole scenario. It overtakes other loads, but not the calls that wait for them. */
  give(text: ScenarioText): Promise<void> {
    const give = () => {
      this.use({ kind: 'given', text }, this.order.previous ?? this.order);
      const loading = this.reload();
      // A refused scenario leaves a player that still works, so `ready` does not reject for it.
      this.latest = loading.catch(() => {});
      return loading;
    };
    if (this.waiting.length === 0) return give();
    return new Promise((resolve) => this.waiting.push(() => resolve(give())));
  }

  attributeChanged(name: string): void {
    const { element } = this.box;
    if (ORIGIN_ATTRIBUTES.includes(name)) {
      const set = [name, ...ORIGIN_ATTRIBUTES].find((other) => element.getAttribute(other));
      this.use(
        set ? { kind: 'attribute', name: set, value: element.getAttribute(set) ?? '' } : { kind: 'none' },
      );
    }
    this.order.changed.add(name);
    this.rewinds ||= name === 'start' || name === 'autoplay';
    if (this.latest) this.reload();
  }

  private use(origin: Origin, previous?: Order): void {
    this.order = { origin, changed: new Set(), previous };
    this.rewinds = true;
  }

  private reload(): Promise<void> {
    const load = ++this.loads;
    this.isLoading = true;
    // Never at once: attributes come one at a time, and this waits for the rest of a batch.
    this.latest = this.started.then(() => this.load(() => load !== this.loads));
    // The failure shows in the player; a page that never awaits `ready` should not see it twice.
    this.latest.catch(() => {});
    return this.latest;
  }

  /** Whoever waits for an overtaken load waits for the one that overtook it. */
  private async load(isOvertaken: () => boolean): Promise<void> {
    if (isOvertaken()) return this.latest;
    const { order, box } = this;
    try {
      const [shell, base] = await this.download(order);
      if (isOvertaken()) return this.latest;
      const attribute = (name: string) =>
        order.origin.kind !== 'given' || order.changed.has(name) ? box.element.getAttribute(name) : null;
      const isShown = await shell.open(base, attribute, this.rewinds);
      if (isOvertaken()) return this.latest;
      this.rewinds &&= !isShown;
      order.previous = undefined;
    } catch (error) {
      if (!isOvertaken()) {
        this.order = order.previous ?? order;
        this.settle(error as Error);
      }
      throw error;
    }
    this.settle(undefined);
    // A listener or a waiting call may have begun another.
    if (isOvertaken()) return this.latest;
  }

  /** The wasm, the script and the words come side by side. The scenario needs the last two. */
  private async download(order: Order): Promise<[Shell, Base]> {
    const { box, setup } = this;
    const engine = setup.loadEngine();
    engine.catch(() => {});
    const [{ Shell, fetchBase }, features, words] = await Promise.all([
      import('./shell.js'),
      setup.loadFeatures(),
      this.shell?.words ?? setup.loadWords(languageAround(box.element)),
    ]);
    order.base ??= fetchBase(order.origin, features, words);
    order.base.catch(() => {});
    const parts = { engine: await engine, features, words, loadWords: setup.loadWords };
    this.shell ??= new Shell(box, parts);
    return [this.shell, await order.base];
  }

  private settle(error: Error | undefined): void {
    const { box, shell } = this;
    this.isLoading = false;
    if (shell) shell.settle(error);
    else box.showFallback(error?.message ?? '');
    if (error) emit(box.element, 'latecomer-error', { error });
    while (!this.isLoading && this.waiting.length > 0) {
      try {
        this.waiting.shift()?.();
      } catch (error) {
        emit(box.element, 'latecomer-error', { error: error as Error });
      }
    }
  }
}
