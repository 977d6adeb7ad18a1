/** A file's text. Windows tools save UTF-16 with a byte-order mark; other invalid UTF-8 is refused. */
export function decode(bytes: Uint8Array): string | undefined {
  const mark = (bytes[0] ?? 0) * 256 + (bytes[1] ?? 0);
  const encoding = { 65534: 'utf-16le', 65279: 'utf-16be' }[mark] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export const MAX_FILE_BYTES = 256 * 2 ** 20;
