// The address bar. A link is only looked at until it is edited; then it becomes a document.

import { loadLesson } from '../../player/features/lesson/catalog.js';
import type { Words } from '../../runtime/messages.js';
import { goToLinked, readLinked } from '../../session/linking.js';
import type { Session } from '../../session/session.js';
import type { Workspace } from '../documents/workspace.js';
import type { Notices } from '../parts/notices.js';
import type { Shown } from '../storage/tab.js';

const LINK = /^#(s|lesson)=(.*)/;

export class Route {
  private wasLink = false;
  private moves = Promise.resolve();

  constructor(
    private readonly session: Session,
    private readonly workspace: Workspace,
    private readonly app: { readonly words: Words; readonly notices: Notices },
  ) {}

  async start(): Promise<void> {
    addEventListener('popstate', () => this.move());
    if (!(await this.followLink())) await this.workspace.resume(history.state ?? undefined);
  }

  /** Notes in the browser's history what is on show. Leaving a link adds an entry, so that Back leads to it as it was sent. */
  note(shown: Shown): void {
    this.wasLink = false;
    try {
      history[LINK.test(location.hash) ? 'pushState' : 'replaceState'](
        shown,
        '',
        location.pathname + location.search,
      );
    } catch {
      // Safari allows only so many a minute.
    }
  }

  /** Opens a text if it is a Latecomer link, from whichever site, and returns whether it was one. */
  paste(text: string): boolean {
    const hash = /^\s*[^\s#]*(#(?:s=\d|lesson=)\S*)\s*$/.exec(text)?.[1];
    if (hash === location.hash) this.move();
    else if (hash) location.hash = hash;
    return hash !== undefined;
  }

  private move(): void {
    this.moves = this.moves.then(async () => {
      if (LINK.test(location.hash)) await this.followLink();
      else if (history.state || this.wasLink) await this.workspace.open(history.state ?? undefined);
    });
  }

  /** Resolves to whether the address had a link that could be opened. */
  private async followLink(): Promise<boolean> {
    const { session, workspace, app } = this;
    const [link, kind, name = ''] = LINK.exec(location.hash) ?? [];
    if (link === undefined) return false;
    try {
      const linked = kind === 's' ? await readLinked(link, app.words) : undefined;
      const isShown = await workspace.visit(linked?.scenario ?? (await loadLesson(name)));
      if (isShown && linked) goToLinked(session, linked);
      this.wasLink = true;
      app.notices.withdraw('link.failed');
      return true;
    } catch (reason) {
      app.notices.tell('link.failed', { reason });
      return false;
    }
  }
}
