// Finds a data file's encoding, with the platform's own decoders.

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'gbk' | 'windows-1252';

export const PIECE = 2 ** 20;

/** GB18030 contains GBK, and is the name under which Node's decoder takes all of it. */
export function decoder(encoding: Encoding, fatal = false): TextDecoder {
  return new TextDecoder(encoding === 'gbk' ? 'gb18030' : encoding, { fatal });
}

/** What the first bytes show, if anything. */
export function sniff(bytes: Uint8Array): Encoding | 'binary' | undefined {
  const start = bytes.subarray(0, 4096);
  const begins = (...mark: number[]) => mark.every((byte, index) => start[index] === byte);
  // Zip (and so xlsx), gzip, old Office files, Parquet, Avro, PDF and UTF-32.
  const archives = ['PK\x03\x04', '\x1f\x8b', '\xd0\xcf\x11\xe0', 'PAR1', 'Obj\x01', '%PDF', '\xff\xfe\0\0'];
  if (archives.some((mark) => begins(...[...mark].map((c) => c.charCodeAt(0))))) return 'binary';
  if (begins(0xff, 0xfe)) return 'utf-16le';
  if (begins(0xfe, 0xff)) return 'utf-16be';
  if (begins(0xef, 0xbb, 0xbf)) return 'utf-8';
  // Without a mark, UTF-16 shows in the zero half of each digit and separator.
  const zeros = (parity: number) => start.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (even + odd <= start.length / 50) return undefined;
  return odd > 4 * even ? 'utf-16le' : even > 4 * odd ? 'utf-16be' : 'binary';
}

/** The encoding of a piece that is not valid UTF-8. */
export function legacyEncoding(piece: Uint8Array): Encoding {
  const text = decoder('utf-8').decode(piece, { stream: true });
  const count = (pattern: RegExp) => text.length - text.replace(pattern, '').length;
  // A few damaged bytes leave the rest UTF-8. GBK passes for it only by chance, and seldom for long.
  if (count(/[\u0080-\ufffc]/g) > 2 * count(/\ufffd/g)) return 'utf-8';
  // A Chinese character is two high bytes. An accent in a Western word is one, among ASCII letters.
  let [alone, paired] = [0, 0];
  const isHigh = (index: number) => (piece[index] ?? 0) >= 0x80;
  for (let index = 0; index < piece.length; index += 1) {
    if (!isHigh(index)) continue;
    if (isHigh(index - 1) || isHigh(index + 1)) paired += 1;
    else alone += 1;
  }
  return paired > 2 * alone ? 'gbk' : 'windows-1252';
}
