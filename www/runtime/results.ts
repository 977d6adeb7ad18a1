// What a run gives. docs/api.md explains each field.

/** `watermark` is the operator's at that moment: `null` before the first, `"end"` for +∞. */
export type Result = { at: number; watermark: number | null | 'end' } & (
  | { kind: 'watermark' }
  | { kind: 'fire'; key: string; start?: number; end?: number; events: number[]; value: number }
  | { kind: 'late'; event: number }
);

export interface Summary {
  events: number;
  firings: number;
  late: number;
}
