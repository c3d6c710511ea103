import { readdir, readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { type BundledTool, ToolEffect } from '@shared/processes'
import { sizeInWords } from '@shared/words'
import { messageOf, systemCode } from '../../errors'
import { unlessCode } from '../../workspace/paths'
import { decodeText } from '../../workspace/text'
import { type FieldReader, readDefaultExport } from './default-export'
import { kindOf, nameInOtherLanguage, whyNotRunnable } from './languages'
import { ToolNames } from './tool-names'

const MAX_TOOLS = 64
const MAX_FILE_BYTES = 2 * 1024 * 1024
/** Parsing more would hold up the engine. */
const MAX_PARSED_CHARS = 128 * 1024
const NOT_THERE = ['ENOENT', 'ENOTDIR', 'ELOOP']

/** Reads a package's tools/ folder, and runs none of it. `owner` is the process's name. */
export async function inspectTools(folder: string, owner: string): Promise<BundledTool[]> {
  const entries = (await unlessCode(readdir(join(folder, 'tools')), NOT_THERE)) ?? []
  const names = new ToolNames(owner)
  const tools: BundledTool[] = []
  for (const entry of entries.filter(kindOf).sort()) {
    const tool = await inspectFile(folder, entry, tools.length < MAX_TOOLS)
    if (!tool) continue
    if (tool.name !== null) tool.unavailable ??= names.claim(tool.name, tool.file) ?? null
    tools.push(tool)
  }
  return tools
}

async function inspectFile(
  folder: string,
  entry: string,
  hasRoom: boolean,
): Promise<BundledTool | undefined> {
  const [file, kind] = [`tools/${entry}`, kindOf(entry)]
  const unread: BundledTool = {
    file,
    name: null,
    description: '',
    effects: [...ToolEffect.options],
    code: null,
    unavailable: null,
  }
  const refused = (why: string): BundledTool | undefined =>
    kind === 'unsure' ? undefined : { ...unread, unavailable: kind === 'other' ? whyNotRunnable(file) : why }
  try {
    const stats = await stat(join(folder, file))
    if (!stats.isFile()) return undefined
    if (!hasRoom)
      return refused(`${file} is skipped, as a package may have ${MAX_TOOLS} tools. Split the package.`)
    if (stats.size > MAX_FILE_BYTES)
      return refused(
        `${file} is over ${sizeInWords(MAX_FILE_BYTES)}, which is too much to review. Move its data into files of their own, and name its libraries in package.json.`,
      )
    const code = (await decodeText(await readFile(join(folder, file))))?.text
    if (code === undefined) return refused(`${file} is not text. Save it as UTF-8.`)
    if (kind === 'runnable') return { ...unread, code, ...(await readClaims(file, code)) }
    if (kind === 'unsure' && !code.startsWith('#!')) return undefined
    return { ...unread, code, name: nameInOtherLanguage(file, code), unavailable: whyNotRunnable(file) }
  } catch (error) {
    if (systemCode(error) === undefined) throw error
    return refused(`${file} cannot be read: ${messageOf(error)}.`)
  }
}

async function readClaims(file: string, code: string): Promise<Partial<BundledTool>> {
  if (code.length > MAX_PARSED_CHARS) return {}
  try {
    const field = await readDefaultExport(code, file.endsWith('.ts'))
    if (field) return claimsOf(file, field)
    return {
      unavailable: `${file} has no default export. Write "export default { name, description, parameters, execute }", or start its name with _ if it is a helper.`,
    }
  } catch (error) {
    // It is nested more deeply than the parser can follow.
    if (error instanceof RangeError) return {}
    if (!(error instanceof SyntaxError)) throw error
    const [, problem = error.message, line = '1'] = /^(.*?)[.:]? \((\d+):\d+\)$/s.exec(error.message) ?? []
    const what = 'missingPlugin' in error ? 'This is not plain JavaScript or TypeScript' : problem
    return { unavailable: `${file} has a syntax error in line ${line}: ${what}.` }
  }
}

function claimsOf(file: string, field: FieldReader): Partial<BundledTool> {
  const [name, description, effects] = [field('name'), field('description'), field('effects')]
  const declared = ToolEffect.array().safeParse(effects).data
  const isWrong = !declared && (Array.isArray(effects) || typeof effects === 'string')
  return {
    ...(typeof name === 'string' && { name }),
    ...(typeof description === 'string' && { description }),
    ...(declared && { effects: ToolEffect.options.filter((effect) => declared.includes(effect)) }),
    ...(isWrong && {
      unavailable: `The effects in ${file} must be a list of some of these: ${ToolEffect.options.join(', ')}.`,
    }),
  }
}
