import { lstat, realpath } from 'node:fs/promises'
import { dirname, join, posix, resolve } from 'node:path'
import { estimateTokens } from '../models/tokens'
import { mayRead, type Policy } from '../policy/decide'
import { UNREADABLE } from '../policy/find-files'
import { findGuidance, type FoundFile, type GuidanceFile, readFound, readGuidance } from '../policy/guidance'
import { parseRule } from '../policy/rule-syntax'
import { closedByRule } from '../policy/rules'
import { mentionsIn } from '../workspace/mentions'
import { displayPath, isInside, unlessCode } from '../workspace/paths'

/** The first that has text is a folder's instructions. */
const NAMES = ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md']
/** It comes in addition. */
const LOCAL = 'CLAUDE.local.md'
const IMPORTS = { depth: 5, files: 20, mentions: 100, tokens: 25_000, ofWindow: 0.1 }
const CLOSED = { problem: 'a permission rule keeps the model from reading it unasked.' }
const EVERY_FILE = /^\.?[*/]+$/

/** Both are asked only once there is a file. */
export interface Reader {
  workspace: string
  policy(): Promise<Policy>
  /** The model's context, in tokens. */
  window(): Promise<number>
}

export interface InstructionFile {
  /** From the workspace, or from Loom's home. */
  name: string
  text: string
  /** The file that imports it. */
  importedBy?: string
}

export interface Instructions {
  files: InstructionFile[]
  /** Why a file that is there is not used. */
  problems: string[]
}

/** Of the workspace, or of a folder in it, which is named from there with `/`. */
export function readInstructions(reader: Reader, folder = '.'): Promise<Instructions> {
  return new Reading(reader, reader.workspace, false, folder).all()
}

export async function readUserInstructions(reader: Reader, home: string): Promise<Instructions> {
  return new Reading(reader, (await unlessCode(realpath(home), ['ENOENT'])) ?? home, true, '.').all()
}

export async function readMentioned(reader: Reader, path: string): Promise<GuidanceFile | undefined> {
  return readFound(await findMentioned(reader, path))
}

/** A file that `@path` names. It must be in the workspace, and one that the model could read unasked. */
export async function findMentioned(
  reader: Reader,
  path: string,
  options?: { orFolder: boolean },
): Promise<FoundFile | undefined> {
  const { workspace } = reader
  const file = await findGuidance(workspace, path, options)
  if (!file) return undefined
  const spelled = resolve(workspace, path)
  if ('problem' in file)
    return path.startsWith('~') || !isInside(workspace, spelled)
      ? { problem: 'it is outside the workspace.' }
      : file
  const policy = await reader.policy()
  return mayRead(policy, file.absolute) && !closedByRule(policy, 'reads')(spelled) ? file : CLOSED
}

/**
 * A test of whether a rule keeps instructions or a command from the model. One for every file is about the tool, and
 * keeps none. Nor does an `ask` rule keep a file that the user has chosen, by opening its folder or by typing its name.
 */
export function keptBack(policy: Policy, isChosen: boolean): (path: string) => boolean {
  const narrow = (rules: readonly string[]): string[] =>
    rules.filter((rule) => !EVERY_FILE.test(parseRule(rule).pattern ?? ''))
  return closedByRule(
    { ...policy, deny: narrow(policy.deny), ask: isChosen ? [] : narrow(policy.ask) },
    'reads',
  )
}

/** Each file under a heading that names it. */
export function withHeadings(files: readonly InstructionFile[], title: string): string {
  return files
    .map(({ name, text, importedBy }) => {
      const heading = importedBy ? `${name}, which ${importedBy} imports` : `${title} (${name})`
      return `# ${heading}\n\n${text}`
    })
    .join('\n\n')
}

class Reading {
  private readonly found: Instructions = { files: [], problems: [] }
  /** Real paths, so that no file comes twice and no cycle goes round. */
  private readonly seen = new Set<string>()
  private readonly imported = { files: 0, mentions: 0, tokens: 0 }
  private readonly reader: Reader
  private readonly root: string
  private readonly isUsers: boolean
  private readonly folder: string

  constructor(reader: Reader, root: string, isUsers: boolean, folder: string) {
    this.reader = reader
    this.root = root
    this.isUsers = isUsers
    this.folder = folder
  }

  async all(): Promise<Instructions> {
    const { folder } = this
    // Most folders have none, and each call of a tool looks.
    const looks = [...NAMES, LOCAL].map((name) =>
      unlessCode(lstat(join(this.root, folder, name)), UNREADABLE),
    )
    if (!(await Promise.all(looks)).some(Boolean)) return this.found
    for (const name of NAMES) if (await this.take(posix.join(folder, name))) break
    await this.take(posix.join(folder, LOCAL))
    return this.found
  }

  /** False where there is no such file, or an empty one. */
  private async take(name: string): Promise<boolean> {
    const file = await this.read(name)
    if (!file || ('text' in file && file.text === '')) return false
    const shown = this.isUsers ? join(this.root, name) : name
    if ('problem' in file) this.found.problems.push(`${shown} is not used: ${file.problem}`)
    else if (!this.seen.has(file.absolute)) await this.add({ name, text: file.text }, file.absolute, 1)
    return true
  }

  private async add(file: InstructionFile, absolute: string, depth: number): Promise<void> {
    this.seen.add(absolute)
    this.found.files.push(file)
    for (const mention of mentionsIn(file.text)) {
      if (++this.imported.mentions > IMPORTS.mentions) return
      const path = mention.startsWith('~/') ? mention : resolve(dirname(absolute), mention)
      const next = await this.read(path, true)
      if (!next || ('text' in next && (next.text === '' || this.seen.has(next.absolute)))) continue
      const problem = 'problem' in next ? next.problem : await this.whyNoRoom(next.text, depth)
      if (problem) {
        this.found.problems.push(`@${mention} in ${file.name} is not imported: ${problem}`)
      } else if ('text' in next) {
        this.imported.files++
        this.imported.tokens += estimateTokens(next.text)
        const name = displayPath(this.root, next.absolute)
        await this.add({ name, text: next.text, importedBy: file.name }, next.absolute, depth + 1)
      }
    }
  }

  private async read(path: string, isImport = false): Promise<GuidanceFile | undefined> {
    if (isImport && !this.isUsers) return readMentioned(this.reader, path)
    const file = await readGuidance(this.root, path, { isUsers: this.isUsers })
    if (!file || 'problem' in file) return file
    const isClosed = keptBack(await this.reader.policy(), this.folder === '.')
    return [file.absolute, resolve(this.root, path)].some(isClosed) ? CLOSED : file
  }

  private async whyNoRoom(text: string, depth: number): Promise<string | undefined> {
    if (depth > IMPORTS.depth) return `imports go ${IMPORTS.depth} deep at most.`
    if (this.imported.files >= IMPORTS.files) return `${IMPORTS.files} files are imported at most.`
    const room = Math.min(IMPORTS.tokens, (await this.reader.window()) * IMPORTS.ofWindow)
    return this.imported.tokens + estimateTokens(text) > room
      ? 'it would take too much of the context. The model can read it when it needs to.'
      : undefined
  }
}
