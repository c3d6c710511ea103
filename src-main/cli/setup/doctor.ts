import type { Finding, Health } from '@shared/doctor'
import { counted } from '@shared/words'
import { existingFolder } from '../../service/folders'
import type { ListOptions } from '../commands/options'
import { EXIT } from '../exit-codes'
import { print, printJson } from '../print'
import { oneLine } from '../terminal-text'
import { NOBODY, unlessInterrupted, withService } from '../with-service'
import { hanging, STATUS_WIDTH, statusWord } from './health-text'

export interface DoctorOptions extends ListOptions {
  model?: string
}

export async function doctor({ workspace = '.', model, json }: DoctorOptions): Promise<number> {
  const request = { workspace: await existingFolder(workspace), model }
  let hasOpened = false
  const findings = await withService(NOBODY, async (service, interrupted) => {
    hasOpened = true
    return (await unlessInterrupted(service.call('doctor.run', request), interrupted))?.items
  }).catch(async (error: unknown) => {
    if (hasOpened) throw error
    const { examineUnopened } = await import('../../service/doctor/examine')
    return examineUnopened(error, request, new AbortController().signal)
  })
  if (!findings) return EXIT.interrupted

  if (json) printJson(findings)
  else print(describe(findings))
  const failures = findings.filter(({ status }) => status === 'failed')
  if (failures.some(({ id }) => id === 'config')) return EXIT.usage
  return failures.length > 0 ? EXIT.failed : EXIT.done
}

function describe(findings: Finding[]): string {
  const width = Math.max(...findings.map(({ id }) => oneLine(id).length))
  const lines = findings.map(
    ({ id, status, detail }) =>
      `${statusWord(status)}  ${oneLine(id).padEnd(width)}  ${hanging(detail, STATUS_WIDTH + width + 4)}`,
  )
  const count = (wanted: Health): number => findings.filter(({ status }) => status === wanted).length
  const failures = count('failed') === 0 ? 'Nothing' : counted(count('failed'), 'check')
  const warnings = count('warning') === 0 ? '' : `, with ${counted(count('warning'), 'warning')}`
  return `${lines.join('\n')}\n\n${failures} failed${warnings}.\n`
}
