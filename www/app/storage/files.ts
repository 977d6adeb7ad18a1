// Saves and opens scenario files.

import type { Scenario } from '../../runtime/format.js';
import type { Words } from '../../runtime/messages.js';
import { decode, MAX_FILE_BYTES } from '../../studio/decode.js';

/** One field a line, and one item a line, so that files read and diff well. */
export function scenarioText({ input = [], ...settings }: Scenario): string {
  const fields = Object.entries({ version: 1, ...settings }).map(
    ([name, value]) => `  "${name}": ${JSON.stringify(value)},\n`,
  );
  const items = input.map((item) => `\n    ${JSON.stringify(item)}`).join(',');
  return `{\n${fields.join('')}  "input": [${items}\n  ]\n}\n`;
}

export function download(name: string, content: BlobPart, type: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function fileName(title: string, extension: string): string {
  const stem = title
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-')
    .slice(0, 60);
  return `${stem || 'scenario'}.${extension}`;
}

export async function readFile(file: File, words: Words): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw new Error(words.say('file.too-large'));
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text === undefined) throw new Error(words.say('file.encoding'));
  return text;
}

/** The file or text of a paste that no field takes. */
export function pasted(event: ClipboardEvent): File | string | undefined {
  const isTyping = (event.composedPath()[0] as Element).matches?.(
    'textarea, input[type="text"], input[type="search"]',
  );
  if (isTyping || event.defaultPrevented) return undefined;
  // A spreadsheet copies a picture of the cells along with their text.
  const text = event.clipboardData?.getData('text/plain');
  const file = event.clipboardData?.files[0];
  return file && !file.type.startsWith('image/') ? file : text?.trim() ? text : undefined;
}
