import type { Target } from '../runtime/generated.js';
import type { Words } from '../runtime/messages.js';
import type { Sender } from '../session/sender.js';
import type { Session } from '../session/session.js';

/** What the parts of a player share. */
export interface Context {
  readonly root: ShadowRoot;
  readonly session: Session;
  readonly sender: Sender;
  readonly words: Words;
  /** Called before each frame. */
  prepare(): void;
  /** Renders the player again, soon. */
  update(): void;
  /** Opens an item's editing card. */
  edit(target: Target): void;
  /** Ends a series of edits that undo as one. */
  endEdit(): void;
  /** Runs something that the reader asked for, and shows why if it is refused. */
  act(action: () => unknown): void;
}
