// Drives the Rust importer in slices, for the page and the command alike.

import type { ImportOptions, ImportReport, Message } from '../runtime/generated.js';
import type { Pause } from '../runtime/scheduler.js';
import type { ImportJob, StudioEngine } from './build.js';
import { MAX_FILE_BYTES } from './decode.js';
import { decoder, type Encoding, legacyEncoding, PIECE, sniff } from './encoding.js';

const BYTES_A_SLICE = 50_000;
const EVENTS_A_SLICE = 5_000;

/** A file that cannot be read at all. */
export class Refusal extends Error {
  constructor(readonly reason: Message) {
    super(reason.code);
  }
}

export function checkSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new Refusal({ code: 'import.limit.text', args: [] });
}

/** Whether a file is meant as a scenario, though it may be a broken one. Its first `PIECE` is enough. */
export function holdsScenario({ wasm }: StudioEngine, bytes: Uint8Array): boolean {
  const encoding = sniff(bytes) ?? 'utf-8';
  return encoding !== 'binary' && wasm.isScenario(decoder(encoding).decode(bytes.subarray(0, PIECE)));
}

async function encodingOf(bytes: Uint8Array, pause: Pause): Promise<Encoding> {
  const marked = sniff(bytes);
  if (marked === 'binary') throw new Refusal({ code: 'import.binary', args: [] });
  if (marked) return marked;
  const strict = decoder('utf-8', true);
  for (let start = 0; start < bytes.length; start += PIECE) {
    try {
      strict.decode(bytes.subarray(start, start + PIECE), { stream: true });
    } catch {
      return legacyEncoding(bytes.subarray(start, start + PIECE));
    }
    await pause(0);
  }
  return 'utf-8';
}

export class Importer {
  private constructor(
    private readonly engine: StudioEngine,
    private readonly job: ImportJob,
    private readonly encoding: Encoding,
  ) {}

  static async open(engine: StudioEngine, bytes: Uint8Array, pause: Pause): Promise<Importer> {
    checkSize(bytes.length);
    const encoding = await encodingOf(bytes, pause);
    const [text, pieces] = [engine.own(new engine.wasm.ImportText(bytes.length)), decoder(encoding)];
    try {
      for (let start = 0; start < bytes.length; start += PIECE) {
        text.push(pieces.decode(bytes.subarray(start, start + PIECE), { stream: true }));
        await pause(0);
      }
      text.push(pieces.decode());
    } catch (error) {
      engine.free(text);
      throw error instanceof Error ? error : new Refusal(error as Message);
    }
    return new Importer(engine, engine.own(text.finish()), encoding);
  }

  /** Reads every row. It replaces an earlier reading, whose `pause` must then throw. */
  async read(options: ImportOptions, pause: Pause): Promise<ImportReport> {
    this.job.start(options);
    while (!this.job.advance(BYTES_A_SLICE)) await pause(this.job.progress());
    const report = this.job.report();
    if (this.encoding !== 'utf-8')
      report.notes.unshift({ code: 'import.note.encoding', args: [['name', this.encoding.toUpperCase()]] });
    return report;
  }

  /** The scenario's text for the last reading, piece by piece, each with the share that is done. */
  *scenario({ events }: ImportReport, title = ''): Generator<[text: string, progress: number]> {
    for (let from = 0; from < events; from += EVENTS_A_SLICE)
      yield [this.job.write(from, from + EVENTS_A_SLICE, title), from / events];
  }

  free(): void {
    this.engine.free(this.job);
  }
}
