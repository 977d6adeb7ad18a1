// What one tab keeps across a reload: what it shows, its playhead and its undo history.

import type { Scenario } from '../../runtime/format.js';
import type { Snapshot } from '../../session/history.js';
import type { Saved } from '../../session/session.js';

/** A document, or an example or a lesson that has not been edited. */
export type Shown = { document: string } | { scenario: Scenario };

export interface Tab extends Omit<Saved, 'scenario' | 'lineage'> {
  shown: Shown;
  /** The state of the document that the history leads to. */
  revision?: string | undefined;
}

const TAB = 'latecomer.tab';
/** The history is kept as far back as this many items reach. */
const MAX_ITEMS = 10_000;

export function loadTab(): Tab | undefined {
  try {
    const { version, ...tab } = JSON.parse(sessionStorage.getItem(TAB) ?? '');
    return version === 1 ? tab : undefined;
  } catch {
    return undefined;
  }
}

export function saveTab(tab: Tab | undefined): void {
  let room = MAX_ITEMS;
  const fits = ({ scenario }: Snapshot) => {
    room -= (scenario.input?.length ?? 0) + (scenario.lesson ? 500 : 10);
    return room >= 0;
  };
  const newest = (history: readonly Snapshot[]) =>
    history
      .toReversed()
      .filter(fits)
      .reverse()
      .map(({ scenario, moment }) => ({ scenario, moment }));
  try {
    sessionStorage.removeItem(TAB);
    if (tab)
      sessionStorage.setItem(
        TAB,
        JSON.stringify({ version: 1, ...tab, past: newest(tab.past), future: newest(tab.future) }),
      );
  } catch {
    // The document itself is safe without this.
  }
}
