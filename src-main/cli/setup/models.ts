import type { ModelReport } from '@shared/doctor'
import type { ModelFacts } from '@shared/settings'
import type { Recipient, Source } from '@shared/setup'
import { counted, dollars, sizeInWords } from '@shared/words'
import { pasteable } from '../../pasteable'
import type { Service } from '../../service/service'
import { EXIT } from '../exit-codes'
import { print, printJson } from '../print'
import { linesText, oneLine, paint } from '../terminal-text'
import { NOBODY, unlessInterrupted, withService } from '../with-service'
import type { DoctorOptions } from './doctor'
import { hanging, statusWord } from './health-text'

export interface ModelsOptions extends DoctorOptions {
  test?: boolean
}

const LABEL_WIDTH = 10
const MOST_NAMED = 5
const KEY_PLACES: Record<ModelReport['key'], string> = {
  keychain: 'in the keychain',
  file: 'in the key file',
  environment: 'from the environment',
  none: 'none',
}

export function listModels({ workspace = '.', model, test, json }: ModelsOptions): Promise<number> {
  return withService(NOBODY, async (service, interrupted) => {
    if (test && process.stderr.isTTY) process.stderr.write('Testing. A local model may take minutes.\n')
    const asked = service.call('doctor.models', { workspace, model, test })
    const reports = (await unlessInterrupted(asked, interrupted))?.items
    if (!reports) return EXIT.interrupted
    if (json) printJson(reports)
    else print(reports.length > 0 ? reports.map(describe).join('\n') : await firstSteps(service))
    const hasFailed = reports.length === 0 || reports.some(({ status }) => status === 'failed')
    return test && hasFailed ? EXIT.failed : EXIT.done
  })
}

function describe(report: ModelReport): string {
  const { id, provider, model, tier, roles, serves, facts } = report
  const rows: [string, string][] = [
    ['model', `${model}, by ${provider}`],
    ['content', destination(report.recipient)],
    ['key', KEY_PLACES[report.key]],
    ['tier', tier === null ? 'not set' : String(tier)],
    ['roles', roles.join(', ') || 'none'],
    ['serves', serves.join(', ') || 'only the sessions that choose it'],
    ...(facts ? factRows(facts) : []),
  ]
  const lines = [
    paint(process.stdout, 'bold', oneLine(id)) + (report.default ? ' (default)' : ''),
    ...rows.map(([label, text]) => `  ${label.padEnd(LABEL_WIDTH)}${oneLine(text)}`),
    `  ${statusWord(report.status)}   ${hanging(report.detail, LABEL_WIDTH + 2)}`,
  ]
  return `${lines.join('\n')}\n`
}

function factRows({ context_window, price, reported, ...can }: ModelFacts): [string, string][] {
  const sourced = (fact: ModelFacts['reported'][number], words: string | undefined): string =>
    words === undefined ? 'unknown' : `${words} (${reported.includes(fact) ? 'reported' : 'from the config'})`
  const cost = price && `${dollars(price.input)} in and ${dollars(price.output)} out, for a million tokens`
  return [
    ['context', sourced('context_window', context_window ? counted(context_window, 'token') : undefined)],
    ...(['tools', 'vision', 'thinking'] as const).map((fact): [string, string] => [
      fact,
      sourced(fact, can[fact] === undefined ? undefined : can[fact] ? 'yes' : 'no'),
    ]),
    ['price', sourced('price', cost)],
  ]
}

function destination(recipient: Recipient): string {
  return recipient ? `goes to ${recipient.host}` : 'stays on this computer'
}

async function firstSteps(service: Service): Promise<string> {
  const { sources } = await service.call('setup.detect', {})
  const lines = [
    'No model is set up yet.',
    '',
    ...(sources.length > 0 ? sources.flatMap(sourceLines) : ['No local server and no key was found.', '']),
    'To let Loom run a model itself: loom models add',
    'To paste a key, or to name a server: open the app with "loom"',
  ]
  return linesText(lines)
}

function sourceLines({ id, label, url, key_variable, models, offers, problem }: Source): string[] {
  const offer = offers.find(({ recommended }) => recommended)
  const [best] = models
  return [
    key_variable ? `Found a key for ${label} in ${key_variable}.` : `Found ${label} at ${url}.`,
    problem && `  ${problem}`,
    ...models.slice(0, MOST_NAMED).map((each) => `  ${each.id} (content ${destination(each.recipient)})`),
    models.length > MOST_NAMED && `  and ${models.length - MOST_NAMED} more`,
    best && `  To use one: loom models use ${id} ${pasteable(best.id, 'MODEL')}`,
    offer && `  To download one (${sizeInWords(offer.bytes)}): loom models pull ${offer.model}`,
    '',
  ].filter((line) => typeof line === 'string')
}
