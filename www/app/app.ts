// The full page: a top bar, the settings, the player and the output.

import { html, nothing, render, type TemplateResult } from 'lit-html';
import type { Controller } from '../player/controller.js';
import { controllerOf, type PlayerElement } from '../player/element.js';
import inspectorStyles from '../player/features/inspector/inspector.css?inline';
import { Inspector } from '../player/features/inspector/inspector.js';
import { Form } from '../player/form.js';
import { icon, iconButton } from '../player/icons.js';
import { adopt } from '../player/styles.js';
import type { Scenario } from '../runtime/format.js';
import { chooseLanguage } from '../runtime/messages.js';
import type { StudioSession } from '../studio/build.js';
import { WORDS } from '../studio/words.js';
import { examples, story } from './examples.js';
import { FlinkPanel } from './flink/panel.js';
import { helpDialog, showHelp } from './help.js';
import { KEYS, MOON, SUN } from './icons.js';
import { Lessons } from './lessons.js';
import { addLive, type Live, liveMenu, livePanel, type Presenter } from './live/index.js';
import { outputTable } from './output.js';
import { Controls } from './settings/controls.js';
import { settingsPanel } from './settings/panel.js';
import { EmbedDialog } from './share/embed.js';
import { Route } from './share/route.js';
import { ShareDialog } from './share/share.js';
import { download, fileName, pasted, readFile, scenarioText } from './storage/files.js';
import { loadPreferences, restoreWork, savePreferences, saveWork, UNREADABLE_WORK } from './storage/local.js';
import { TunePanel } from './tune/panel.js';

/** The height of everything on the page but the picture, at desktop widths. */
const CHROME_HEIGHT = 345;
const SIDE_COLUMN_FROM = 1240;
const SAVE_DELAY_MS = 250;

export class App {
  words = WORDS.en;
  readonly controller: Controller;
  readonly session: StudioSession;
  private readonly inspector: Inspector;
  private readonly preferences = loadPreferences();
  private readonly controls: Controls;
  private readonly tune: TunePanel;
  private readonly lessons: Lessons;
  private readonly flink: FlinkPanel;
  private readonly live: Live;
  private readonly presenter: Presenter;
  private readonly route: Route;
  private readonly share = new ShareDialog(this);
  private readonly embed = new EmbedDialog(this);
  private notice: string | undefined;
  private saveTimer: number | undefined;
  private isQueued = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly player: PlayerElement,
  ) {
    this.controller = controllerOf(player);
    this.session = this.controller.session as StudioSession;
    this.inspector = this.controller.feature(Inspector);
    this.controls = new Controls(new Form(this), this.session, this);
    this.route = new Route(this.session, this);
    this.tune = new TunePanel(this.session, player);
    this.lessons = new Lessons(this.controller, this);
    this.flink = new FlinkPanel(this, this.session);
    [this.live, this.presenter] = addLive(this, player);
  }

  async start(): Promise<void> {
    const { session } = this;
    adopt(document, inspectorStyles);
    this.applyPreferences();
    this.fitPicture();
    session.playback.speed = this.preferences.speed ?? 1;
    await this.restore();
    await this.route.start();
    this.listen();
    this.render();
  }

  async restore(): Promise<void> {
    const restored = await restoreWork((text, saved) => this.session.restore(text, saved)).catch((error) =>
      this.tell('app.unreadable', { reason: this.words.explain(error), key: UNREADABLE_WORK }),
    );
    if (!restored) await this.show(story);
  }

  async flush(): Promise<void> {
    if (this.saveTimer !== undefined) await this.save();
  }

  saveFile(): void {
    const { scenario } = this.session;
    download(fileName(this.words.pick(scenario.title), 'json'), scenarioText(scenario), 'application/json');
  }

  update(): void {
    if (this.isQueued) return;
    this.isQueued = true;
    queueMicrotask(() => this.render());
  }

  endEdit(): void {
    this.session.endGroup();
  }

  private listen(): void {
    const { session } = this;
    let { loads, travels } = session;
    session.subscribe((change) => {
      if (change === 'frame') return;
      // What was typed into a field belongs to the scenario that has just been replaced or undone.
      if (session.loads !== loads || session.travels !== travels) this.controls.reset();
      ({ loads, travels } = session);
      this.update();
      if (this.live.ownWork || this.route.isVisiting) return;
      clearTimeout(this.saveTimer);
      this.saveTimer = window.setTimeout(() => this.save(), SAVE_DELAY_MS);
    });
    addEventListener('pagehide', () => this.flush());
    addEventListener('resize', () => this.fitPicture(), { capture: true });
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.update());
    document.addEventListener('keydown', (event) => {
      const isTyping = (event.composedPath()[0] as Element).matches('textarea, input[type="text"]');
      if (event.key === '?' && !isTyping) showHelp();
      else this.controller.key(event);
    });
    document.addEventListener(
      'dragover',
      (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
    );
    document.addEventListener('drop', (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.open(file);
    });
    document.addEventListener('paste', (event) => {
      const content = pasted(event);
      if (content) this.open(content);
    });
  }

  private async save(): Promise<void> {
    const { session, preferences } = this;
    clearTimeout(this.saveTimer);
    this.saveTimer = undefined;
    if (session.playback.speed !== (preferences.speed ?? 1))
      savePreferences(Object.assign(preferences, { speed: session.playback.speed }));
    const isSafe = await saveWork(this.live.ownWork ?? session.save());
    if (!isSafe && session.canUndo) this.tell('app.unsaved');
  }

  fitPicture(): void {
    // Without a column at the side, an explanation is closer to the picture inside the player.
    this.inspector.isElsewhere = innerWidth >= SIDE_COLUMN_FROM && !this.presenter.isOn;
    this.update();
    this.player.style.setProperty(
      '--latecomer-picture-height',
      `${Math.max(innerHeight - CHROME_HEIGHT, 380)}px`,
    );
  }

  private get isDark(): boolean {
    const { theme } = this.preferences;
    return theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  }

  private applyPreferences(): void {
    const { language = chooseLanguage(navigator.languages), theme } = this.preferences;
    this.words = WORDS[language];
    document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
    document.documentElement.style.colorScheme = theme ?? '';
    document.title = this.words.say('app.title');
  }

  private prefer(changes: typeof this.preferences): void {
    savePreferences(Object.assign(this.preferences, changes));
    this.applyPreferences();
    this.update();
  }

  tell(code: string | undefined, args?: Record<string, string>): void {
    this.notice = code && this.words.say(code, args);
    this.update();
  }

  private async show(scenario: Scenario): Promise<void> {
    await this.session.load(JSON.stringify(scenario));
    this.session.playback.play();
  }

  private async open(content?: File | string): Promise<void> {
    try {
      await (await import('./import/dialog.js')).openImport(this, this.session.engine, content);
    } catch (error) {
      this.tell('file.no-importer', { reason: this.words.explain(error) });
    }
  }

  async loadScenario(content: File | string, name: string): Promise<void> {
    try {
      const text = typeof content === 'string' ? content : await readFile(content, this.words);
      await this.session.load(text, (trace) => trace.steps());
      this.tell(undefined);
    } catch (error) {
      this.tell('file.failed', { name, reason: this.words.explain(error) });
    }
  }

  private render(): void {
    this.isQueued = false;
    const { words, session, inspector } = this;
    const notice = html`<div class="notice" role="alert"><span>${this.notice}</span>
      ${iconButton('close', words.say('editor.close'), () => this.tell(undefined))}</div>`;
    render(
      html`${this.topBar()}
        <main>
          ${this.notice ? notice : nothing}
          <div class="centre">${this.presenter.bar()}${livePanel(this.live)}${this.lessons.at('above')}${this.player}${this.tune.render(words)}${this.flink.render()}</div>
          <section class="card settings" aria-label=${words.say('app.settings')}>${settingsPanel(this.controls)}</section>
          <div class="side">
            ${this.lessons.at('beside')}
            ${inspector.isElsewhere || !session.selected ? html`<div class="card">${inspector.render(true)}</div>` : nothing}
            <section class="card output">${outputTable(session, words, this.live.firstStep)}</section>
          </div>
        </main>
        ${helpDialog(words)}${this.share.render()}${this.embed.render()}`,
      this.root,
    );
  }

  private topBar(): TemplateResult {
    const { words, session, isDark } = this;
    const title = words.pick(session.scenario.title);
    const example = (scenario: Scenario) =>
      html`<button type="button" popovertarget="examples" popovertargetaction="hide" @click=${() => this.show(scenario)}>${words.pick(scenario.title)}</button>`;
    const chosen = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      if (input.files?.[0]) this.open(input.files[0]);
      input.value = '';
    };
    const other = words.language === 'zh' ? 'en' : 'zh';
    return html`<header>
      <h1>Latecomer</h1>
      ${this.lessons.menu()}
      <button type="button" popovertarget="examples">${words.say('app.examples')}${icon('down')}</button>
      <div id="examples" class="menu" popover>${examples.map(example)}</div>
      ${liveMenu(this.live)}
      <span class="title">${title}</span>
      <div class="actions">
        <button type="button" @click=${() => this.root.querySelector<HTMLElement>('#file')?.click()}>${words.say('app.open')}</button>
        <button type="button" @click=${() => this.open()}>${words.say('app.import')}</button>
        <input id="file" type="file" hidden @change=${chosen} />
        <button type="button" @click=${() => this.saveFile()}>${words.say('app.save')}</button>
        <button type="button" @click=${() => this.share.open()}>${words.say('share.open')}</button>
        <button type="button" @click=${() => this.embed.open()}>${words.say('embed.open')}</button>
        ${this.presenter.button()}
        <button type="button" lang=${other} @click=${() => this.prefer({ language: other })}>${other === 'zh' ? '中文' : 'English'}</button>
        ${iconButton(isDark ? SUN : MOON, words.say(isDark ? 'app.light' : 'app.dark'), () => this.prefer({ theme: isDark ? 'light' : 'dark' }))}
        ${iconButton(KEYS, words.say('help.title'), showHelp)}
      </div>
    </header>`;
  }
}
