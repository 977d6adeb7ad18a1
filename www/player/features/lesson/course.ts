import type { Lesson } from './format.js';

/** What the app adds around a lesson. */
export interface Course {
  /** What a lesson's progress is kept under, if it is kept. */
  keyOf(lesson: Lesson): Promise<string | undefined>;
  recall(key: string): { stop: number; solved: number[] } | undefined;
  record(key: string, stop: number, solved: number[], isDone: boolean): void;
  /** Opens the lesson that follows, if there is one. */
  after(key: string): (() => void) | undefined;
  leave(): void;
}
