import { cutLine, splitLines, withoutEnding } from '../../workspace/lines'
import { Pacer } from '../../workspace/pacer'
import { numbered } from './words'

const MAX_COMPARED_CHARACTERS = 2000
const MAX_SHOWN_LINES = 40
const MAX_SHOWN_CHARACTERS = 500
const LEAST_LIKENESS = 0.2

/** The numbered lines most like what was wanted, by the runs of three characters that they share. */
export async function nearestText(text: string, wanted: string): Promise<string | undefined> {
  const wantedLines = await splitLines(wanted.trim())
  const wantedRuns = wantedLines.flatMap(runsOf)
  const known = new Set(wantedRuns)
  const lines = await splitLines(text)
  const pacer = new Pacer()

  const scores: { shared: number; size: number }[] = []
  let [shared, size] = [0, 0]
  let best = { likeness: LEAST_LIKENESS, last: -1 }
  for (const [index, line] of lines.entries()) {
    const runs = runsOf(line)
    const entering = { shared: new Set(runs.filter((run) => known.has(run))).size, size: runs.length }
    scores.push(entering)
    const leaving = scores[index - wantedLines.length]
    shared += entering.shared - (leaving?.shared ?? 0)
    size += entering.size - (leaving?.size ?? 0)
    // What was wanted may be a small part of a long line, so the rest of a line counts for little.
    const likeness = shared / (wantedRuns.length + Math.min(size - shared, wantedRuns.length) / 4)
    if (likeness > best.likeness) best = { likeness, last: index }
    if (index % 64 === 0 && pacer.due) await pacer.rest()
  }
  if (best.last === -1) return undefined

  const first = Math.max(0, best.last - wantedLines.length)
  const shown = lines
    .slice(first, Math.min(best.last + 2, first + MAX_SHOWN_LINES))
    .map((line) => cutLine(withoutEnding(line), MAX_SHOWN_CHARACTERS))
  return numbered(shown, first + 1).join('\n')
}

function runsOf(line: string): number[] {
  const text = ` ${line.slice(0, MAX_COMPARED_CHARACTERS).trim().toLowerCase()} `
  const runs: number[] = []
  for (let index = 2; index < text.length; index++) {
    runs.push((text.charCodeAt(index - 2) << 14) ^ (text.charCodeAt(index - 1) << 7) ^ text.charCodeAt(index))
  }
  return runs
}
