// Keeps the reader's work in the browser. docs/scenario.md describes the stored form.

import type { Item, Scenario } from '../../runtime/format.js';
import type { Language } from '../../runtime/messages.js';
import { partsOf } from '../../runtime/scenario-text.js';
import { yieldToPage } from '../../runtime/scheduler.js';
import type { Snapshot } from '../../session/history.js';
import type { Saved } from '../../session/session.js';

export interface Preferences {
  language?: Language;
  theme?: 'light' | 'dark';
  speed?: number;
}

const PREFERENCES = 'latecomer.preferences';
const WORK = 'latecomer.work';
export const UNREADABLE_WORK = 'latecomer.unreadable-work';

/** localStorage is written at once, even as the page closes, but holds only a few megabytes. */
const MAX_LOCAL_ITEMS = 10_000;

/** Storage can be switched off, and then even reading it throws. */
export function read(key: string): string | undefined {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function write(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export function loadPreferences(): Preferences {
  try {
    const { language, theme, speed } = JSON.parse(read(PREFERENCES) ?? '{}');
    return {
      language: ['en', 'zh'].includes(language) ? language : undefined,
      theme: ['light', 'dark'].includes(theme) ? theme : undefined,
      speed: speed > 0 ? Number(speed) : undefined,
    };
  } catch {
    return {};
  }
}

export function savePreferences(preferences: Preferences): void {
  write(PREFERENCES, JSON.stringify({ version: 1, ...preferences }));
}

function inDatabase<T>(mode: IDBTransactionMode, use: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open('latecomer', 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore('work');
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction('work', mode);
      const request = use(transaction.objectStore('work'));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

let inDatabaseAlready: unknown;
let written: { input: Item[]; items: Promise<Blob> } | undefined;

async function itemsText(input: Item[]): Promise<Blob> {
  const parts: BlobPart[] = [];
  for (const part of partsOf(input)) {
    parts.push(new Blob([parts.length > 0 ? ',' : '', part.slice(1, -1)]));
    await yieldToPage();
  }
  return new Blob(parts);
}

/** A large input is written in slices, and only once however often the settings change. */
async function toBlob({ input = [], ...settings }: Scenario): Promise<Blob> {
  if (written?.input !== input) written = { input, items: itemsText(input) };
  return new Blob([JSON.stringify(settings).slice(0, -1), ',"input":[', await written.items, ']}']);
}

let saves = 0;

/** Resolves to whether the work is safe. History is kept as far back as fits. */
export async function saveWork({ scenario, moment, view, past, future }: Saved): Promise<boolean> {
  const save = ++saves;
  let room = MAX_LOCAL_ITEMS;
  const fits = (snapshot: Snapshot) => {
    room -= (snapshot.scenario.input?.length ?? 0) + 10;
    return room >= 0;
  };
  const newest = (history: readonly Snapshot[]) => history.toReversed().filter(fits).reverse();
  if (fits({ scenario })) {
    const work = { version: 1, scenario, moment, view };
    const withHistory = { ...work, past: newest(past), future: newest(future) };
    if (write(WORK, JSON.stringify(withHistory)) || write(WORK, JSON.stringify(work))) return true;
  }
  try {
    if (inDatabaseAlready !== scenario) {
      const text = await toBlob(scenario);
      // A later save has the newer work.
      if (save !== saves) return true;
      await inDatabase('readwrite', (store) => store.put(text, 'scenario'));
      inDatabaseAlready = scenario;
      if (save !== saves) return true;
    }
    return write(WORK, JSON.stringify({ version: 1, inDatabase: true, moment, view }));
  } catch {
    return false;
  }
}

/** Hands the stored work to `open`. If that fails, the text is set aside so that it is not overwritten. */
export async function restoreWork(
  open: (text: string, saved: Partial<Saved>) => Promise<unknown>,
): Promise<boolean> {
  const text = read(WORK);
  if (text === undefined) return false;
  try {
    const work = JSON.parse(text);
    if (work.version !== 1) throw new Error(`version ${work.version}`);
    const large = work.inDatabase && (await inDatabase('readonly', (store) => store.get('scenario')));
    await open(large ? await new Response(large).text() : JSON.stringify(work.scenario), work);
    return true;
  } catch (error) {
    write(UNREADABLE_WORK, text);
    throw error;
  }
}
