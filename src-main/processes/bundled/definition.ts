import { z } from 'zod'
import { type BundledTool, ToolEffect } from '@shared/processes'
import { parseJson } from '../../parse-json'
import { plainly } from '../../tools/validate-call'
import { cutLine, flatten } from '../../workspace/lines'
import { likelyName } from '../entry-tools'
import { AuthorSchema } from './parameters'
import { type ChildRun, runChild } from './run-child'

export const MAX_TIMEOUT_S = 600
const MAX_DEFINITION_CHARS = 32_000

const Exported = z.object({
  name: z.string(),
  description: z.string().default(''),
  parameters: AuthorSchema.prefault({ properties: {} }),
  effects: z.array(ToolEffect).default([...ToolEffect.options]),
  timeout_seconds: z
    .number()
    .positive()
    .default(120)
    .transform((seconds) => Math.min(seconds, MAX_TIMEOUT_S)),
})

export interface Definition extends z.infer<typeof Exported> {
  file: string
  /** What the child checks before each call. */
  claims: string
}

export interface Fault {
  name: string
  reason: string
  /** It may well load on another try. */
  isLate?: boolean
}

export function faultOf(tool: Pick<BundledTool, 'name' | 'file'>, reason: string): Fault {
  return { name: cutLine(flatten(likelyName(tool)), 80), reason }
}

/** Imports one tool in a child process. */
export async function defineByRunning(
  read: BundledTool,
  run: Omit<ChildRun, 'maxChars'>,
): Promise<Definition | Fault> {
  const { file } = read
  const { ok, text, claims = '', isLate } = await runChild({ ...run, maxChars: MAX_DEFINITION_CHARS })
  if (!ok) {
    const reason = `${file} does not load. ${sentence(cutLine(flatten(text), 600))}${adviceOn(text, isLate)}`
    return { ...faultOf(read, reason), isLate }
  }
  const { data, error } = Exported.safeParse(parseJson(text), { error: plainly })
  if (!data) {
    const problems = error.issues
      .slice(0, 4)
      .map(({ path, message }) => `${z.core.toDotPath(path)}: ${message}`)
    return faultOf(read, `The default export of ${file} is not a valid tool. ${problems.join('. ')}.`)
  }
  // The review showed what the text says, and running it cannot claim less.
  const effects = ToolEffect.options.filter(
    (each) => read.effects.includes(each) || data.effects.includes(each),
  )
  return { ...data, effects, file, claims }
}

export function sentence(text: string): string {
  return text.trim().replace(/[^.?!]$/, '$&.')
}

function adviceOn(failure: string, isLate = false): string {
  if (isLate) return ' Move slow work from the top of the file into execute.'
  return /Cannot find (package|module) '[^./\\:']([^:']*)'/.test(failure)
    ? ' Name it under "dependencies" in package.json, and install the package again.'
    : ''
}
