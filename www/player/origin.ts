import type { ScenarioText } from '../runtime/scenario-text.js';

/** Attributes that name a whole scenario. The last one to be set wins. */
export const ORIGIN_ATTRIBUTES = ['src', 'lesson', 'link'];

/** Where the scenario comes from that the other attributes are laid over. */
export type Origin =
  | { kind: 'none' }
  | { kind: 'attribute'; name: string; value: string }
  | { kind: 'given'; text: ScenarioText };
