// SVG, PNG and GIF of what the player shows, painted from the same shapes.

import { GIFEncoder, nearestColorIndex, quantize } from 'gifenc';
import type { Painter } from '../../runtime/engine.js';
import type { Rect, Request } from '../../runtime/generated.js';
import { yieldToPage } from '../../runtime/scheduler.js';
import type { Session } from '../../session/session.js';
import type { Page } from './parts.js';

/** A GIF of more steps than this would be minutes long and tens of megabytes. */
export const MAX_GIF_STEPS = 300;
const FRAMES_PER_STEP = 12;
const FRAME_MS = 70;
const READING_MS = 1600;

/** Paints onto a canvas of its own, in the player's colours, language and zoom. */
class Printer {
  readonly canvas = document.createElement('canvas');
  readonly surface = this.canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  readonly painter: Painter;
  private readonly base: Request;
  private readonly background: string;

  constructor(
    private readonly page: Page,
    readonly title: string,
  ) {
    const { picture } = page.controller.stage;
    this.painter = picture.painterFor(this.surface);
    this.background = picture.colour('surface');
    const shown = picture.request();
    this.base = {
      ...shown,
      width: shown.width + 32,
      phase: 1,
      ghost: undefined,
      transition: undefined,
      selected: undefined,
    };
  }

  request(step = this.page.session.playback.step, phase = 1): Request {
    return { ...this.base, step, phase };
  }

  area(request: Request): Rect {
    let area: Rect = { x: 0, y: 0, w: 0, h: 0 };
    this.page.session.trace.print(this.painter, request, this.title, (measured) => {
      area = measured;
      return false;
    });
    return area;
  }

  paint(request: Request, { x, y, w, h }: Rect, scale: number): void {
    const { canvas, surface } = this;
    [canvas.width, canvas.height] = [Math.round(w * scale), Math.round(h * scale)];
    surface.fillStyle = this.background;
    surface.fillRect(0, 0, canvas.width, canvas.height);
    surface.setTransform(scale, 0, 0, scale, -x * scale, -y * scale);
    this.page.session.trace.print(this.painter, request, this.title, () => true);
  }

  pixels(): Uint8ClampedArray {
    return this.surface.getImageData(0, 0, this.canvas.width, this.canvas.height).data;
  }
}

async function withPrinter<T>(
  page: Page,
  title: string,
  use: (printer: Printer) => T | Promise<T>,
): Promise<T> {
  const printer = new Printer(page, title);
  try {
    return await use(printer);
  } finally {
    page.session.engine.free(printer.painter);
  }
}

export function svg(page: Page, title: string): Promise<string> {
  return withPrinter(page, title, (printer) =>
    page.session.trace.svg(printer.painter, printer.request(), title),
  );
}

export function png(page: Page, title: string): Promise<Blob> {
  return withPrinter(page, title, (printer) => {
    printer.paint(printer.request(), printer.area(printer.request()), 2);
    return new Promise((resolve, reject) =>
      printer.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('PNG')))),
    );
  });
}

/** The steps that a GIF shows: in a long run those from the playhead on, and before it if that leaves too few. */
export function gifSteps(session: Session): number[] {
  const from = (first: number) => {
    const steps = [first];
    for (let step = first; step < session.steps && steps.length <= MAX_GIF_STEPS; steps.push(step))
      step = session.nextStop(step, true);
    return steps;
  };
  if (from(0).at(-1) === session.steps) return from(0);
  const steps = from(session.playback.step);
  while (steps.length <= MAX_GIF_STEPS && steps[0]) steps.unshift(session.nextStop(steps[0], false));
  return steps;
}

/** `proceed` gets the progress; if it returns false, there is no GIF. */
export function gif(
  page: Page,
  title: string,
  proceed: (progress: number) => boolean,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  return withPrinter(page, title, async (printer) => {
    const steps = gifSteps(page.session);
    const area = steps
      .map((step) => printer.area(printer.request(step)))
      .reduce((a, b) => (b.h > a.h ? b : a));
    const palette = paletteOf(printer, steps, area);
    const encoder = GIFEncoder();
    const indexes = new Map<number, number>();
    let before: Uint32Array | undefined;
    for (const [done, step] of steps.entries()) {
      for (let frame = done === 0 ? FRAMES_PER_STEP : 1; frame <= FRAMES_PER_STEP; frame += 1) {
        await yieldToPage();
        if (!proceed((done + frame / FRAMES_PER_STEP) / steps.length)) return undefined;
        printer.paint(printer.request(step, frame / FRAMES_PER_STEP), area, 1);
        const now = new Uint32Array(printer.pixels().buffer);
        // What has not changed is transparent, which is what keeps the file small.
        const image = new Uint8Array(now.length).fill(palette.length);
        now.forEach((pixel, at) => {
          if (pixel === before?.[at]) return;
          if (!indexes.has(pixel))
            indexes.set(
              pixel,
              nearestColorIndex(palette, [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255]),
            );
          image[at] = indexes.get(pixel) ?? 0;
        });
        const delay = frame < FRAMES_PER_STEP ? FRAME_MS : READING_MS * (done === steps.length - 1 ? 2 : 1);
        const first = before ? {} : { palette: [...palette, [0, 0, 0]] };
        encoder.writeFrame(image, printer.canvas.width, printer.canvas.height, {
          ...first,
          delay,
          dispose: 1,
          transparent: true,
          transparentIndex: palette.length,
        });
        before = now;
      }
    }
    encoder.finish();
    return encoder.bytes();
  });
}

/** One palette for all frames, from a few of them; the theme's own colours go in exactly. */
function paletteOf(printer: Printer, steps: number[], area: Rect): number[][] {
  const stride = Math.ceil(steps.length / 6);
  const samples = steps
    .filter((_, index) => (steps.length - 1 - index) % stride === 0)
    .map((step) => {
      printer.paint(printer.request(step, 0.9), area, 1);
      return printer.pixels();
    });
  const all = new Uint8Array(samples.reduce((length, sample) => length + sample.length, 0));
  for (const [index, sample] of samples.entries()) all.set(sample, index * sample.length);
  const counts = new Map<number, number>();
  for (const pixel of new Uint32Array(all.buffer)) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, 31);
  return [
    ...commonest.map(([pixel]) => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255]),
    ...quantize(all, 224),
  ];
}
