const HEADER_BYTES = 32
const FRAME_HEADER_BYTES = 24
const LITTLE_ENDIAN = 0x377f0682
const BIG_ENDIAN = 0x377f0683

type Checksum = [number, number]

/**
 * Where SQLite's write-ahead log is damaged, if it is. SQLite takes the first frame that fails its checksum for the
 * end, and drops the rest without a word. A power cut can tear the last transaction, and an unflushed one before it.
 * So a second transaction that begins beyond that frame shows that saved ones would be lost.
 */
export function damageInLog(log: Buffer): number | undefined {
  if (log.length <= HEADER_BYTES) return undefined
  const view = new DataView(log.buffer, log.byteOffset, log.length)
  const magic = view.getUint32(0)
  const storedAt = (at: number): Checksum => [view.getUint32(at), view.getUint32(at + 4)]
  const matches = (at: number, [a, b]: Checksum): boolean => storedAt(at).join() === `${a},${b}`
  function sum([a, b]: Checksum, from: number, length: number): Checksum {
    for (let at = from; at < from + length; at += 8) {
      a = (a + view.getUint32(at, magic === LITTLE_ENDIAN) + b) >>> 0
      b = (b + view.getUint32(at + 4, magic === LITTLE_ENDIAN) + a) >>> 0
    }
    return [a, b]
  }

  if (![LITTLE_ENDIAN, BIG_ENDIAN].includes(magic) || !matches(24, sum([0, 0], 0, 24))) return 0
  const pageBytes = view.getUint32(8)
  const frameBytes = FRAME_HEADER_BYTES + pageBytes
  let previous = storedAt(24)
  let followsCommit = false
  let firstBad: number | undefined
  let begunBeyond = 0
  for (let at = HEADER_BYTES; at + frameBytes <= log.length; at += frameBytes) {
    // Frames with other salts are left from before the log was last restarted.
    const isSound =
      matches(at + 8, storedAt(16)) &&
      matches(at + 16, sum(sum(previous, at, 8), at + FRAME_HEADER_BYTES, pageBytes))
    if (isSound && followsCommit && firstBad !== undefined && ++begunBeyond === 2) return firstBad
    if (!isSound) firstBad ??= at
    previous = storedAt(at + 16)
    followsCommit = isSound && view.getUint32(at + 4) > 0
  }
  return undefined
}
