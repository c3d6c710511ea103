import type { ToolCall, ToolResult } from '@shared/messages'

const MAX_REPEATS = 4
/** For what may be an attempt to wait for something. */
const MAX_PATIENT_REPEATS = 20
const MAX_CYCLE_STEPS = 3
const WAIT_MS = 1000
/** Durations and times of day, which differ between two runs that did the same. */
const TIMES = /\b\d[\d.]{0,20} ?(ms|s|seconds)\b|\b\d\d?:\d\d:\d\d(\.\d+)?/g

interface Step {
  calls: string
  results: string
  names: string[]
  someFailed: boolean
  allFailed: boolean
  waited: boolean
  /** A command succeeded and changed files, so the same words need not mean the same work. */
  progressed: boolean
}

/** Notices a model that goes round in a circle. Other calls, other results or a wait are taken for honest work. */
export class Repeats {
  /** Once stuck, what the model did, for the user. */
  reason = ''
  private steps: Step[] = []

  isStuck(calls: readonly ToolCall[], results: readonly ToolResult[]): boolean {
    const kept = this.steps.slice(1 - MAX_PATIENT_REPEATS * MAX_CYCLE_STEPS)
    this.steps = results.length > 0 ? [...kept, stepOf(calls, results)] : []
    for (let length = 1; length <= Math.min(MAX_CYCLE_STEPS, this.steps.length); length++) {
      const cycle = this.steps.slice(-length)
      const rounds = roundsAllowed(cycle)
      if (!this.endsWith(cycle, rounds)) continue
      const names = [...new Set(cycle.flatMap((step) => step.names))].join(', ')
      const what = length > 1 ? 'calls' : cycle.some((step) => step.someFailed) ? 'failing call' : 'call'
      this.reason = `The model made the same ${what} (${names}) ${rounds} times in a row`
      return true
    }
    return false
  }

  private endsWith(cycle: Step[], rounds: number): boolean {
    if (this.steps.length < cycle.length * rounds) return false
    return this.steps.slice(-cycle.length * rounds).every(({ calls, results, allFailed }, index) => {
      const twin = cycle[index % cycle.length]
      // With nothing done in between, a failure counts whatever its words.
      return (
        calls === twin?.calls &&
        (results === twin.results || (cycle.length === 1 && allFailed && twin.allFailed))
      )
    })
  }
}

function roundsAllowed(cycle: Step[]): number {
  if (cycle.some(({ progressed }) => progressed)) return Infinity
  const allFailed = cycle.every((step) => step.allFailed)
  if (cycle.some(({ waited }) => waited)) return allFailed ? MAX_PATIENT_REPEATS : Infinity
  if (cycle.some(({ someFailed }) => someFailed)) return MAX_REPEATS
  return cycle.length === 1 ? MAX_PATIENT_REPEATS : Infinity
}

function stepOf(calls: readonly ToolCall[], results: readonly ToolResult[]): Step {
  const failures = results.filter(({ outcome }) => outcome !== 'ok').length
  return {
    calls: JSON.stringify(calls.map((call) => [call.name, call.arguments])),
    results: JSON.stringify(
      results.map(({ outcome, text }) => (outcome === 'ok' ? text : text.replace(TIMES, ''))),
    ),
    names: results.map(({ name }) => name),
    someFailed: failures > 0,
    allFailed: failures === results.length,
    waited: results.some(isWait),
    progressed: results.some(({ outcome, recorded }) => outcome === 'ok' && Boolean(recorded?.changes)),
  }
}

function isWait({ name, outcome, details }: ToolResult): boolean {
  if (details?.type !== 'command') return outcome === 'ok' && (name === 'shell_job' || name === 'ask_user')
  const sleeps = details.ended === 'exited' && /\bsleep\b/i.test(details.command)
  return sleeps || (outcome === 'ok' && details.duration_ms >= WAIT_MS)
}
