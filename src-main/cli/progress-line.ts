import type { DownloadProgress } from '@shared/downloads'
import { sizeInWords } from '@shared/words'
import { oneLine } from './terminal-text'

export const POLL_MS = 200
const CLEAR_LINE = '\r\x1b[2K'

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE)
}

/** A terminal gets one line that changes. A log gets a line for each step, and for each tenth of it. */
export function progressPrinter(): (progress: DownloadProgress) => void {
  const { stderr } = process
  let logged = ''
  return ({ step, done_bytes: done, total_bytes: total }) => {
    const percent = total ? Math.floor((100 * done) / total) : 0
    const amount = total ? `: ${percent}% of ${sizeInWords(total)}` : done > 0 ? `: ${sizeInWords(done)}` : ''
    const line = oneLine(step) + amount
    const mark = `${step} ${Math.floor(percent / 10)}`
    if (stderr.isTTY) stderr.write(CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1))
    else if (mark !== logged) stderr.write(`${line}\n`)
    logged = mark
  }
}
