import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { messageOf } from '@shared/words'
import { Failure } from '../scripts/lib/report.mjs'
import type { Job } from './job'
import { JOBS } from './jobs'
import type { Bounds } from './turn'

export const USAGE = `Usage: npm run eval -- [--model NAME] [--steps N] [--seconds N] [--folder DIR] [job…]
The jobs: ${JOBS.map(({ name }) => name).join(', ')}`

export interface Options {
  help: boolean
  model: string | undefined
  /** For the transcripts and the workspace. */
  folder: string | undefined
  bounds: Bounds
  jobs: Job[]
}

const FLAGS = {
  help: { type: 'boolean', short: 'h', default: false },
  model: { type: 'string' },
  folder: { type: 'string' },
  steps: { type: 'string', default: '15' },
  seconds: { type: 'string', default: '600' },
} as const

export function parseOptions(args: string[]): Options {
  try {
    const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true })
    return {
      help: values.help,
      model: values.model,
      // npm runs a script in the checkout, wherever the user stands.
      folder: values.folder ? resolve(process.env.INIT_CWD ?? '.', values.folder) : undefined,
      bounds: { steps: count('--steps', values.steps), seconds: count('--seconds', values.seconds) },
      jobs: positionals.length === 0 ? JOBS : [...new Set(positionals)].map(jobNamed),
    }
  } catch (error) {
    throw new Failure(`${messageOf(error)}\n${USAGE}`)
  }
}

function count(flag: string, text: string): number {
  if (!/^[1-9]\d{0,4}$/.test(text)) throw new Error(`${flag} takes a whole number from 1 to 99999.`)
  return Number(text)
}

function jobNamed(wanted: string): Job {
  const job = JOBS.find(({ name }) => name === wanted)
  if (!job) throw new Error(`There is no job named "${wanted}".`)
  return job
}
