import { setTimeout as sleep } from 'node:timers/promises'
import type { Download } from '@shared/downloads'
import type { RunnerStatus } from '@shared/runner'
import type { SourceId } from '@shared/setup'
import { sizeInWords } from '@shared/words'
import { LoomError } from '../../errors'
import type { Service } from '../../service/service'
import type { ListOptions } from '../commands/options'
import { EXIT } from '../exit-codes'
import { print, printJson } from '../print'
import { clearProgress, POLL_MS, progressPrinter } from '../progress-line'
import { oneLine, table } from '../terminal-text'
import { NOBODY, withService } from '../with-service'

const NEXT = '"loom models --test" tries it.'

export function addModel(source: string | undefined, { json }: ListOptions): Promise<number> {
  if (source !== undefined) return download((service) => service.call('runner.add', { source }), json)
  return withService(NOBODY, async (service) => {
    const status = await service.call('runner.status', {})
    if (status.state === 'unsupported') throw new LoomError('blocked', status.detail)
    return json
      ? printJson(status.models.map((each) => ({ id: each.source, ...each })))
      : print(advise(status))
  })
}

export function pullModel(model: string, { json }: ListOptions): Promise<number> {
  return download((service) => service.call('setup.pull', { model }), json)
}

export function adoptModel(source: SourceId, model: string, { json }: ListOptions): Promise<number> {
  return withService(NOBODY, async (service) => {
    const { name } = await service.call('setup.use', { source, model })
    return json ? printJson({ id: name }) : print(`"${oneLine(name)}" is the default model now. ${NEXT}\n`)
  })
}

function advise({ detail, memory_bytes, models }: RunnerStatus): string {
  const rows = models.map(({ label, bytes, needs_bytes, source }) => [
    label,
    sizeInWords(bytes),
    sizeInWords(needs_bytes),
    source,
  ])
  const best = models.find(({ recommended }) => recommended)
  const memory = `this computer's ${sizeInWords(memory_bytes)} of memory`
  return [
    `${oneLine(detail)}\n`,
    table([['MODEL', 'DOWNLOAD', 'MEMORY', 'SOURCE'], ...rows]),
    best
      ? `For ${memory}, take ${best.label}:\n  loom models add ${best.source}`
      : `None of these fits ${memory}.`,
    'A GGUF file of your own works too:\n  loom models add PATH\n',
  ].join('\n')
}

function download(start: (service: Service) => Promise<Download>, json = false): Promise<number> {
  return withService(NOBODY, async (service, interrupted) => {
    let latest = await start(service)
    const { id } = latest
    const show = progressPrinter()
    while (latest.state === 'running') {
      show(latest)
      await (interrupted.aborted ? service.call('downloads.cancel', { id }) : sleep(POLL_MS))
      latest = (await service.call('downloads.list', {})).items.find((each) => each.id === id) ?? latest
    }
    clearProgress()
    if (json) printJson(latest)
    if (latest.error) throw new LoomError(latest.error.code, latest.error.message)
    if (latest.state === 'done')
      return json ? EXIT.done : print(`Added the model "${oneLine(latest.model ?? latest.label)}". ${NEXT}\n`)
    process.stderr.write('Stopped. What has arrived is kept, and the same command goes on from there.\n')
    return EXIT.interrupted
  })
}
