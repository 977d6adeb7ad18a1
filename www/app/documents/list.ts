// The dialog "My scenarios".

import { html, nothing, type TemplateResult } from 'lit-html';
import { repeat } from 'lit-html/directives/repeat.js';
import { icon, iconButton } from '../../player/icons.js';
import type { Words } from '../../runtime/messages.js';
import { dialog } from '../parts/dialog.js';
import { COPY, PENCIL, TRASH } from '../parts/icons.js';
import {
  countItems,
  type DocumentRecord,
  deleteRecord,
  duplicateRecord,
  listRecords,
  renameRecord,
} from '../storage/records.js';
import './list.css';
import { nameOf, type Workspace } from './workspace.js';

type Entry = [id: string, record: DocumentRecord];

export class DocumentList {
  private isOpen = false;
  private renaming: string | undefined;
  /** Each keeps its row, with a button that brings it back, for as long as the page is open. */
  private readonly deleted = new Map<string, { record: DocumentRecord; undo(): Promise<void> }>();
  private hasFailed = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly host: { readonly words: Words; update(): void },
  ) {}

  button(): TemplateResult {
    const open = () => {
      this.isOpen = true;
      this.host.update();
      queueMicrotask(() => this.element?.showModal());
    };
    return html`<button type="button" aria-haspopup="dialog" @click=${open}>${this.host.words.say('documents.title')}</button>`;
  }

  render(): TemplateResult {
    const { words } = this.host;
    const closed = () => {
      this.isOpen = this.element?.open ?? false;
      this.hasFailed = false;
      this.host.update();
    };
    return dialog(
      'documents',
      words.say('documents.title'),
      words,
      this.isOpen ? this.content() : nothing,
      closed,
    );
  }

  private get element(): HTMLDialogElement | null {
    return document.querySelector('#documents');
  }

  private content(): TemplateResult {
    const { words } = this.host;
    const kept = listRecords();
    const gone = [...this.deleted].filter(([id]) => !kept.some((entry) => entry[0] === id));
    const entries = [...kept, ...gone.map(([id, { record }]): Entry => [id, record])].sort(
      (a, b) => b[1].edited - a[1].edited,
    );
    const row = (entry: Entry) =>
      html`<li id="document-${entry[0]}">${kept.includes(entry) ? this.row(entry) : this.deletedRow(entry)}</li>`;
    return html`<p class="note">${words.say(entries.length > 0 ? 'documents.about' : 'documents.none')}</p>
      <ul>${repeat(entries, ([id]) => id, row)}</ul>
      ${this.hasFailed ? html`<p class="note error" role="alert">${words.say('documents.full')}</p>` : nothing}
      <button type="button" class="primary" @click=${() => this.leaveFor(() => this.workspace.create())}>${icon('plus')}${words.say('documents.new')}</button>`;
  }

  private row([id, record]: Entry): TemplateResult {
    const { words } = this.host;
    const name = nameOf(record, words);
    if (this.renaming === id) return this.nameField(id, name);
    const locale =
      words.language === 'zh' ? 'zh-CN' : navigator.languages.find((tag) => tag.startsWith('en'));
    const count = countItems(record);
    const about = words.say(count === 1 ? 'documents.one-item' : 'documents.items', {
      count: count.toLocaleString('en'),
      time: new Date(record.edited).toLocaleString(locale ?? 'en', {
        dateStyle: 'medium',
        timeStyle: 'short',
      }),
    });
    const isCurrent = this.workspace.document?.id === id;
    const open = () => this.leaveFor(() => isCurrent || this.workspace.open({ document: id }));
    const rename = () => {
      this.renaming = id;
      this.changed(true, id);
    };
    const duplicate = () => this.changed(duplicateRecord(id, words.say('documents.copy', { name })));
    return html`<button type="button" class="open" aria-current=${isCurrent} @click=${open}><b>${name}</b><span class="note">${about}</span></button>
      ${iconButton(PENCIL, words.say('documents.rename', { name }), rename)}
      ${iconButton(COPY, words.say('documents.duplicate', { name }), duplicate)}
      ${iconButton(TRASH, words.say('documents.delete', { name }), () => this.delete([id, record]))}`;
  }

  private nameField(id: string, name: string): TemplateResult {
    const end = (typed: string, focus?: string) => {
      if (this.renaming !== id) return;
      this.renaming = undefined;
      this.changed(typed === name || renameRecord(id, typed), focus);
    };
    const typed = ({ target }: Event) => (target as HTMLInputElement).value;
    const key = (event: KeyboardEvent) => {
      if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
      // Escape would close the dialog too, and Enter press the button that takes the focus.
      event.preventDefault();
      end(event.key === 'Enter' ? typed(event) : name, id);
    };
    return html`<input type="text" aria-label=${this.host.words.say('documents.name')} .value=${name} @keydown=${key} @blur=${(event: Event) => end(typed(event))} />`;
  }

  private deletedRow([id, record]: Entry): TemplateResult {
    const { words } = this.host;
    return html`<span class="note gone" role="status">${words.say('documents.deleted', { name: nameOf(record, words) })}</span>
      <button type="button" @click=${() => this.deleted.get(id)?.undo()}>${words.say('toolbar.undo')}</button>`;
  }

  private async delete([id, record]: Entry): Promise<void> {
    const { workspace } = this;
    const wasOpen = workspace.document?.id === id;
    const restore = await deleteRecord(id);
    const undo = async () => {
      const isBack = await restore();
      if (isBack) this.deleted.delete(id);
      this.changed(isBack, id);
      if (isBack && wasOpen) await workspace.open({ document: id });
    };
    this.deleted.set(id, { record, undo });
    this.changed(true, id);
    if (wasOpen) await workspace.open(undefined);
  }

  /** `focus` is the row whose controls have just been replaced. */
  private changed(isWritten: boolean, focus?: string): void {
    this.hasFailed = !isWritten;
    this.workspace.refresh();
    queueMicrotask(() => {
      const control = document
        .getElementById(`document-${focus}`)
        ?.querySelector<HTMLElement>('input, button');
      control?.focus();
      if (control instanceof HTMLInputElement) control.select();
    });
  }

  private leaveFor(action: () => unknown): void {
    this.element?.close();
    action();
  }
}
