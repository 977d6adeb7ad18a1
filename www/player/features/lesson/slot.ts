// Where a scenario's lesson is shown. The panel's code is fetched when the first lesson appears.

import { html, nothing } from 'lit-html';
import type { Context } from '../../context.js';
import type { Feature } from '../../feature.js';

import type { Course } from './course.js';
import type { Panel } from './panel.js';

export class LessonSlot implements Feature {
  static readonly scenarios = {
    lesson: async (name: string) => (await import('./catalog.js')).loadLesson(name),
  };

  readonly element = document.createElement('div');
  /** With a course, the page places `element` itself. */
  course: Course | undefined;
  private panel: Panel | undefined;
  private loading: Promise<void> | undefined;
  private failure: unknown;

  constructor(private readonly context: Context) {}

  /** What a presenter's clicker does. */
  advance(isForward: boolean): void {
    this.panel?.advance(isForward);
  }

  header(): unknown {
    const { context } = this;
    if (!context.session.scenario.lesson) return nothing;
    this.loading ??= import('./panel.js')
      .then(({ Panel }) => {
        this.panel = new Panel(this.element, context, this.course);
      })
      .catch((error) => {
        this.failure = error;
      })
      .then(() => context.update());
    if (this.failure) return html`<p class="failure" role="alert">${context.words.explain(this.failure)}</p>`;
    this.panel?.render();
    return this.course ? nothing : this.element;
  }
}
