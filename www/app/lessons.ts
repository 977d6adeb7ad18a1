// The course in the full page: its menu, its invitation, and the place of the lesson panel.

import { html, nothing, type TemplateResult } from 'lit-html';
import type { Controller } from '../player/controller.js';
import { contents, loadLesson } from '../player/features/lesson/catalog.js';
import type { Course } from '../player/features/lesson/course.js';
import { LessonSlot } from '../player/features/lesson/slot.js';
import { icon } from '../player/icons.js';
import type { Words } from '../runtime/messages.js';
import './lessons.css';
import { type LessonProgress, loadProgress, saveProgress } from './storage/progress.js';

interface Host {
  readonly words: Words;
  update(): void;
  tell(code: string | undefined, args?: Record<string, string>): void;
}

export class Lessons implements Course {
  private readonly byLesson = loadProgress();
  private readonly slot: LessonSlot;
  /** The width from which the page has a right-hand column. */
  private readonly wide = matchMedia('(width >= 1240px)');

  constructor(
    private readonly controller: Controller,
    private readonly host: Host,
  ) {
    this.slot = controller.feature(LessonSlot);
    this.slot.course = this;
    this.wide.addEventListener('change', () => host.update());
  }

  recall(name: string): LessonProgress | undefined {
    return this.byLesson.get(name);
  }

  record(name: string, stop: number, solved: number[], done: boolean): void {
    const progress = { stop, solved, done: done || this.byLesson.get(name)?.done === true };
    if (JSON.stringify(progress) === JSON.stringify(this.byLesson.get(name))) return;
    this.byLesson.set(name, progress);
    saveProgress(name, progress);
    this.host.update();
  }

  after(name: string): (() => void) | undefined {
    const next = contents.find((_, index) => contents[index - 1]?.name === name);
    return next && (() => this.open(next.name));
  }

  menu(): TemplateResult {
    const { words } = this.host;
    const entry = ({ name, title }: (typeof contents)[number], index: number) => {
      const progress = this.byLesson.get(name);
      const state = progress?.done ? 'done' : 'begun';
      return html`<button type="button" popovertarget="lessons" popovertargetaction="hide" @click=${() => this.open(name)}>
        <span class="number">${index + 1}</span><span>${words.pick(title)}</span>
        ${progress ? html`<i class=${state} role="img" aria-label=${words.say(`lessons.${state}`)}>${progress.done ? '✓' : '◐'}</i>` : nothing}</button>`;
    };
    return html`<button type="button" popovertarget="lessons">${words.say('lessons.menu')}${icon('down')}</button>
      <div id="lessons" class="menu" popover>${contents.map(entry)}</div>`;
  }

  /** What goes above the player, or at the top of the column beside it. */
  at(place: 'above' | 'beside'): unknown {
    const { session } = this.controller;
    if (!session.scenario.lesson) return place === 'beside' ? this.invitation() : nothing;
    if (this.wide.matches !== (place === 'beside')) return nothing;
    this.slot.element.className = `lesson ${place}`;
    return html`<div>${this.slot.element}</div>`;
  }

  private invitation(): unknown {
    const { words } = this.host;
    const next = contents.find(({ name }) => !this.byLesson.get(name)?.done);
    if (!next) return nothing;
    const done = contents.filter(({ name }) => this.byLesson.get(name)?.done).length;
    const state = this.byLesson.size === 0 ? 'start' : 'resume';
    return html`<div class="card course-invitation">
      <p class="note">${words.say(`lessons.${state}-text`, { done, count: contents.length })}</p>
      <button type="button" @click=${() => this.open(next.name)}>${words.say(`lessons.${state}`)}</button></div>`;
  }

  private async open(name: string): Promise<void> {
    try {
      // The panel is fetched too, so that it is there to take the focus.
      const [scenario] = await Promise.all([loadLesson(name), import('../player/features/lesson/panel.js')]);
      await this.controller.session.load(JSON.stringify(scenario));
      const { element } = this.slot;
      requestAnimationFrame(() => {
        element.shadowRoot?.querySelector('h2')?.focus();
        if (!this.wide.matches) element.scrollIntoView();
      });
      this.host.update();
    } catch (error) {
      this.host.tell('lessons.failed', { reason: this.host.words.explain(error) });
    }
  }
}
