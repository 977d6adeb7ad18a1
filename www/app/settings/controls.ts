// The kinds of control that settings have, each wired to a path in the scenario.

import { html, nothing, type TemplateResult } from 'lit-html';
import type { Choice, Form } from '../../player/form.js';
import type { Words } from '../../runtime/messages.js';
import type { Scenario } from '../../runtime/scenario.js';
import { patched } from '../../session/edits.js';
import type { Session } from '../../session/session.js';
import { readDuration, readNumber, showDuration, writeDuration } from '../../studio/build.js';

/** A top-level field, or a field of one: `allowedLateness`, `window.size`. */
export type Path = keyof Scenario | `lag[${number}]` | `${'window' | 'watermark' | 'trigger'}.${string}`;

interface Options {
  /** What an empty field means; without it, the field is required. */
  empty?: string;
  /** Gives the field a slider, which starts at this value. */
  sliderFrom?: number;
  label?: string;
  set?: (value: string | number | undefined) => Promise<unknown>;
}

const RUNGS = 30;

export class Controls {
  /** A slider keeps its scale while it is dragged. */
  private readonly ladders = new Map<string, number[]>();

  constructor(
    readonly form: Form,
    readonly session: Session,
    private readonly host: { readonly words: Words },
  ) {}

  say(code: string, args?: Record<string, string | number>): string {
    return this.host.words.say(code, args);
  }

  title(): string {
    return this.host.words.pick(this.session.scenario.title);
  }

  reset(): void {
    this.form.reset();
    this.ladders.clear();
  }

  patch(changes: Partial<Scenario>, group?: string): Promise<unknown> {
    return this.session.change(patched(this.session.scenario, changes), group);
  }

  set(path: Path, value: unknown): Promise<unknown> {
    const [field, inner] = path.split('.') as [keyof Scenario, string?];
    const outer = this.session.scenario[field] as object | undefined;
    return this.patch({ [field]: inner ? patched(outer ?? {}, { [inner]: value }) : value }, path);
  }

  /** Where a change has been refused because of the input, a button that changes the input too. */
  remedy(path: Path, problem: string, changes: () => Partial<Scenario>): TemplateResult | typeof nothing {
    if (this.form.problem(path) !== problem) return nothing;
    const mend = () => {
      // Before the attempt, which forgets what was typed.
      const mended = changes();
      return this.form.attempt(path, () => this.patch(mended));
    };
    return html`<button type="button" class="remedy" @click=${mend}>${this.say(`settings.${path}.remedy`)}</button>`;
  }

  duration(path: Path, value: number | null, options: Options = {}): TemplateResult {
    const unit = Math.max(1, Math.round(this.session.trace.pace() / 2));
    return this.number(path, value, options, unit, {
      show: showDuration,
      read: readDuration,
      write: writeDuration,
    });
  }

  count(path: Path, value: number | null, options: Options = {}): TemplateResult {
    return this.number(path, value, options, 1, { show: String, read: readNumber, write: Number });
  }

  choice<T extends string>(
    path: Path,
    value: T,
    values: T[],
    apply?: (value: T) => Promise<unknown>,
  ): Choice<T> {
    const options = values.map((option): [T, string] => [option, this.say(`settings.${path}.${option}`)]);
    return {
      id: path,
      label: this.say(`settings.${path}`),
      value,
      options,
      apply: apply ?? ((chosen) => this.set(path, chosen)),
    };
  }

  private number(
    path: Path,
    value: number | null,
    {
      empty,
      sliderFrom,
      label = this.say(`settings.${path}`),
      set = (written) => this.set(path, written),
    }: Options,
    unit: number,
    text: { show(value: number): string; read(text: string): number; write(value: number): string | number },
  ): TemplateResult {
    const shown = value === null ? '' : text.show(value);
    const apply = async (typed: string) => {
      this.ladders.delete(path);
      return set(empty !== undefined && typed.trim() === '' ? undefined : text.write(text.read(typed)));
    };
    const slider = (from: number) =>
      this.form.slider(path, label, this.ladder(path, from, unit, value ?? 0), value ?? 0, shown, (rung) =>
        set(text.write(rung)),
      );
    return this.form.text({
      id: path,
      label,
      value: shown,
      placeholder: empty,
      apply,
      extra: sliderFrom === undefined ? undefined : slider(sliderFrom),
    });
  }

  private ladder(path: string, from: number, unit: number, value: number): number[] {
    const known = this.ladders.get(path);
    if (known?.includes(value)) return known;
    let step = unit;
    while (step * RUNGS < value * 1.2) step *= 2;
    const rungs = Array.from({ length: RUNGS + 1 }, (_, rung) => rung * step).filter((rung) => rung >= from);
    const ladder = [...new Set([...rungs, value])].sort((a, b) => a - b);
    this.ladders.set(path, ladder);
    return ladder;
  }
}
