/** What the app adds around a lesson. */
export interface Course {
  recall(name: string): { stop: number; solved: number[] } | undefined;
  record(name: string, stop: number, solved: number[], isDone: boolean): void;
  /** Opens the lesson that follows, if there is one. */
  after(name: string): (() => void) | undefined;
}
