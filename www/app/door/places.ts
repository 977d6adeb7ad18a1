// Which of the two pages an address and this browser's storage lead to.

import { read, storedKeys } from '../storage/local.js';
import { WORK } from '../storage/migration.js';
import { PREFIX } from '../storage/records.js';

const PLAYGROUND = /^#(playground$|debug$|figure$|s=|lesson=)/;

/** The front door is for a visit without a link and without work, and for `#about`. */
export function isAtDoor(): boolean {
  if (location.hash === '#about') return true;
  const hasWork = Boolean(history.state) || storedKeys(PREFIX).length > 0 || read(WORK) !== undefined;
  return !PLAYGROUND.test(location.hash) && !hasWork;
}
