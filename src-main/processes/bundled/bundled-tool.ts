import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import { LoomError } from '../../errors'
import { LiveOutput, newest } from '../../shell/live-output'
import { cleanOutput, headline } from '../../tools/foreign-call'
import type { Tool, ToolContext, ToolOutput } from '../../tools/tool'
import { flatten } from '../../workspace/lines'
import { unlessCode } from '../../workspace/paths'
import { type Definition, MAX_TIMEOUT_S, sentence } from './definition'
import { schemaToSend, validatorOf } from './parameters'
import { runChild } from './run-child'

const MAX_RESULT_CHARS = 1_000_000
const SHOWN_LOG_CHARS = 2000

export interface Package {
  /** The process's name. */
  name: string
  folder: string
  /** Where `folder` was just copied from. What is known of those tools holds for these. */
  original?: string
  /** Runs before any of its code does, and throws where that may no longer be. */
  confirm?(): Promise<void>
  /** Variables that hold model keys, besides the well-known ones. */
  secretVariables?: readonly string[]
}

/** `owner.folder` is a real path. */
export function bundledTool(owner: Package, definition: Definition): Tool {
  const { name, description, parameters, effects, file } = definition
  return {
    name,
    description,
    parameters: validatorOf(parameters),
    schema: schemaToSend(parameters),
    effects,
    foreign: `the package "${owner.name}"`,
    everyday: true,
    title: (args) => `Use ${headline(name, args)}`,
    prepare: async (args, context) => ({
      preview: {
        type: 'list',
        lines: [
          `Package: ${owner.name} (${file})`,
          'It runs outside the sandbox, with all of your rights.',
          `Effects, as far as the package says: ${effects.join(', ') || 'none'}`,
          ...argumentLines(args),
        ],
      },
      run: () => call(owner, definition, args, context),
    }),
  }
}

async function call(
  owner: Package,
  { name, file, claims, timeout_seconds }: Definition,
  args: unknown,
  { workspace, signal, secretVariables, output }: ToolContext,
): Promise<ToolOutput> {
  if (!(await unlessCode(stat(join(owner.folder, file)), ['ENOENT', 'ENOTDIR']))) {
    const message = `${name} did not run, as the package "${owner.name}" has been removed or changed, and ${file} is gone.`
    throw new LoomError('not_found', message)
  }
  await owner.confirm?.()
  const live = new LiveOutput(output)
  let partial = ''
  const { ok, text, log, isLate } = await runChild({
    file: join(owner.folder, file),
    packageDir: owner.folder,
    call: { claims, args, workspace },
    maxChars: MAX_RESULT_CHARS,
    limitMs: timeout_seconds * 1000,
    secretVariables,
    signal,
    onOutput(chunk) {
      const all = cleanOutput(partial + chunk)
      const cut = all.lastIndexOf('\n') + 1
      partial = newest(all.slice(cut))
      live.push(all.slice(0, cut), partial)
    },
  }).finally(() => live.end())

  const subject = headline(name, args)
  if (ok) return { text, summary: `Used ${subject}` }
  const printed = newest(cleanOutput(log), SHOWN_LOG_CHARS).trim()
  const lines = [
    `${name}, a tool of the package "${owner.name}", failed. ${sentence(text)}`,
    isLate &&
      `It may have done part of its work. Its author can set timeout_seconds, up to ${MAX_TIMEOUT_S}.`,
    printed && `Its last output:\n${printed}`,
  ]
  return {
    outcome: 'error',
    text: lines.filter(Boolean).join('\n'),
    summary: `Used ${subject} (${isLate ? `timed out after ${timeout_seconds} s` : 'failed'})`,
  }
}

/** In full, since that is what the user approves. */
function argumentLines(args: unknown): string[] {
  const lines = Object.entries(args as object).map(
    ([key, value]) => `${flatten(key)}: ${JSON.stringify(value)}`,
  )
  return lines.length > 0 ? lines.map((line) => `Argument ${line}`) : ['No arguments']
}
