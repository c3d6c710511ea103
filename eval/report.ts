import { addUsage, NO_USAGE } from '@shared/messages'
import { counted, dollars } from '@shared/words'
import { oneLine } from '../src-main/cli/terminal-text'
import type { JobResult } from './run-job'

export function resultLine(result: JobResult): string {
  const line = `${result.failure ? 'FAIL' : 'pass'}  ${result.job.padEnd(17)} ${effort([result])}`
  return result.failure ? `${line}\n      ${oneLine(result.failure)}` : line
}

export function scoreLine(results: JobResult[]): string {
  const passed = results.filter(({ failure }) => !failure).length
  return `Score: ${passed} of ${results.length}. ${effort(results)}`
}

function effort(results: JobResult[]): string {
  const total = (of: (result: JobResult) => number): number =>
    results.reduce((sum, each) => sum + of(each), 0)
  const usage = results.map((result) => result.usage).reduce(addUsage, NO_USAGE)
  return [
    counted(
      total(({ steps }) => steps),
      'step',
    ),
    `${counted(usage.input_tokens, 'token')} in (${usage.cache_read_tokens.toLocaleString('en-US')} cached)`,
    `${usage.output_tokens.toLocaleString('en-US')} out`,
    `${Math.round(total(({ seconds }) => seconds))} s`,
    ...(results.some(({ cost }) => cost !== null) ? [dollars(total(({ cost }) => cost ?? 0))] : []),
  ].join(', ')
}
