// The address bar. A link is only looked at until it is edited; then it becomes the reader's own work.

import { loadLesson } from '../../player/features/lesson/catalog.js';
import type { Scenario } from '../../runtime/format.js';
import type { Words } from '../../runtime/messages.js';
import { goToLinked, readLinked } from '../../session/linking.js';
import type { Session } from '../../session/session.js';

export interface Routed {
  readonly words: Words;
  /** Writes the reader's own work to storage now. */
  flush(): Promise<void>;
  /** Shows the reader's own work from storage. */
  restore(): Promise<void>;
  tell(code: string | undefined, args?: Record<string, string>): void;
}

export class Route {
  /** The scenario that the address stands for, while it is the one on show. */
  private visited: Scenario | undefined;
  private isMoving = false;
  private moves = Promise.resolve();

  constructor(
    private readonly session: Session,
    private readonly app: Routed,
  ) {}

  /** While this holds, storage keeps the reader's own work and not what is on show. */
  get isVisiting(): boolean {
    return this.isMoving || this.visited === this.session.scenario;
  }

  /** Call this with the reader's own work on show. */
  start(): Promise<void> {
    addEventListener('hashchange', () => {
      this.moves = this.moves.then(() => this.follow());
    });
    this.session.subscribe((change) => {
      if (change !== 'scenario' || this.isVisiting || !this.visited) return;
      // A new entry, so that Back leads to the link as it was sent.
      this.visited = undefined;
      history.pushState(null, '', location.pathname + location.search);
    });
    return this.follow();
  }

  private async follow(): Promise<void> {
    const { session, app } = this;
    const { hash } = location;
    const lesson = /^#lesson=(.*)/.exec(hash)?.[1];
    const isLink = hash.startsWith('#s=');
    if (!isLink && lesson === undefined && !this.visited) return;
    await app.flush();
    this.isMoving = true;
    try {
      if (isLink) {
        const linked = await readLinked(hash, app.words);
        await session.load(JSON.stringify(linked.scenario));
        goToLinked(session, linked);
      } else if (lesson !== undefined) {
        await session.load(JSON.stringify(await loadLesson(lesson)));
      } else {
        await app.restore();
      }
      this.visited = isLink || lesson !== undefined ? session.scenario : undefined;
      if (this.visited) app.tell(undefined);
    } catch (error) {
      app.tell('link.failed', { reason: app.words.explain(error) });
    } finally {
      this.isMoving = false;
    }
  }
}
