import { createHash } from 'node:crypto'
import type { Message, Notice } from '@shared/messages'
import { someOf } from '@shared/words'
import { type Instructions, readInstructions, type Reader, withHeadings } from '../../agent/instructions'
import { HeardInstructions } from '../../agent/instructions-heard'
import { estimateTokens, headOfTokens } from '../../models/tokens'
import { SKIPPED } from '../../policy/find-files'
import type { Request } from '../../policy/request'
import { displayPath, isInside } from '../../workspace/paths'

/** Shares of the model's context. */
const OF_A_FOLDER = 0.1
const OF_A_STEP = 0.25
/** What they hold is settings, commands and skills, and no folder's instructions. */
const TOOL_FOLDERS = ['.claude', '.agents', '.loom']
const ON_FILES = ['read_file', 'edit_file', 'write_file']

/** Tells the model of one turn what the subfolders that it works in ask of it. */
export class FolderInstructions {
  private static readonly ofTurns = new WeakMap<readonly Message[], FolderInstructions>()
  private readonly heard: HeardInstructions
  /** Those that had no such file, since the last call that may have made one. */
  private readonly bare = new Set<string>()

  private constructor(messages: readonly Message[]) {
    this.heard = new HeardInstructions(messages)
  }

  /** `messages` are those of the turn's transcript. */
  static of(messages: readonly Message[]): FolderInstructions {
    const found = this.ofTurns.get(messages) ?? new FolderInstructions(messages)
    this.ofTurns.set(messages, found)
    return found
  }

  /** The folders that may have instructions for this call. Most have none, and a run of reads looks once. */
  foldersFor(workspace: string, request: Request): string[] {
    if (request.foreign || request.effects.some((effect) => effect !== 'reads')) this.bare.clear()
    return foldersOf(workspace, request).filter((folder) => !this.bare.has(folder))
  }

  /** What has changed in the files that the model knows. The caller stores the notices. */
  changes(reader: Reader): Promise<Notice[]> {
    return this.news(reader, this.heard.folders())
  }

  /** What the model has yet to hear of these folders. The caller stores the notices. */
  async news(reader: Reader, folders: readonly string[]): Promise<Notice[]> {
    const all = await Promise.all(
      folders.map(async (folder) => {
        const found = await readInstructions(reader, folder)
        return { folder, found, digest: digestOf(found), earlier: this.heard.digestOf(folder) }
      }),
    )
    const notices: Notice[] = []
    const putOff: string[] = []
    for (const { folder, found, digest, earlier } of all) {
      if (found.files.length === 0) this.bare.add(folder)
      if (digest === earlier) continue
      const window = await reader.window()
      const words = digest ? telling(folder, found, earlier !== '', window * OF_A_FOLDER) : withdrawal(folder)
      const waiting = this.heard.waitingTokens()
      if (waiting > 0 && waiting + estimateTokens(words.for_model) > window * OF_A_STEP) {
        putOff.push(`${folder}/`)
        continue
      }
      const notice: Notice = { role: 'notice', ...words, instructions: { folder, digest } }
      this.heard.expect(notice)
      notices.push(notice)
    }
    const problems = all
      .flatMap(({ found }) => found.problems)
      .filter((text) => this.heard.isNewWarning(text))
    return [
      ...notices,
      ...(putOff.length > 0 ? [postponement(putOff)] : []),
      ...problems.map((text): Notice => ({ role: 'notice', text, warning: true })),
    ]
  }
}

/** The folders on the way from the workspace to each path of a call, outermost first. Some may be files. */
function foldersOf(workspace: string, { tool, paths, parts = [] }: Request): string[] {
  const inCommand = parts.flatMap(({ touches, enters = [] }) => [
    ...enters,
    ...touches.filter(({ indirect }) => !indirect).map(({ path }) => path),
  ])
  const folders = new Set<string>()
  for (const path of [...paths, ...inCommand]) {
    if (path === workspace || !isInside(workspace, path)) continue
    let folder = ''
    const names = displayPath(workspace, path).split('/')
    for (const name of ON_FILES.includes(tool) ? names.slice(0, -1) : names) {
      if (SKIPPED.has(name) || TOOL_FOLDERS.includes(name)) break
      folder = folder ? `${folder}/${name}` : name
      folders.add(folder)
    }
  }
  return [...folders].sort()
}

function digestOf({ files }: Instructions): string {
  if (files.length === 0) return ''
  return createHash('sha256').update(JSON.stringify(files)).digest('hex').slice(0, 16)
}

type Words = Pick<Notice, 'text' | 'warning'> & { for_model: string }

function telling(folder: string, found: Instructions, isChange: boolean, tokens: number): Words {
  const names = found.files.map(({ name }) => name).join(', ')
  const whole = withHeadings(found.files, `Instructions for ${folder}/`)
  const lead =
    `[Loom] These instructions hold for work in ${folder}/ and below, and nowhere else. There they go before those ` +
    `of the folders above. ${isChange ? 'They replace the earlier ones for this folder.' : 'If what you just did there goes against them, put it right.'}`
  const text = isChange
    ? `The instructions for ${folder}/ have changed (${names}). The model was told.`
    : `The model was given the instructions for ${folder}/ (${names}).`
  if (estimateTokens(whole) <= tokens) return { text, for_model: `${lead}\n\n${whole}` }
  return {
    text: `${text} They are too long for its context, so it got their start, and was told where to read on.`,
    for_model: `${lead}\n\n${headOfTokens(whole, tokens)}\n[Cut for lack of room. The rest is in ${names}.]`,
    warning: true,
  }
}

function withdrawal(folder: string): Words {
  return {
    text: `${folder}/ has no instructions any more. The model was told.`,
    for_model: `[Loom] The earlier instructions for ${folder}/ no longer hold.`,
  }
}

function postponement(folders: string[]): Notice {
  const named = someOf(folders)
  return {
    role: 'notice',
    text: `The instructions for ${named} do not fit in this step. They come with the next call there.`,
    for_model: `[Loom] There are also instructions for ${named}. List such a folder to get them, before you change anything in it.`,
    warning: true,
  }
}
