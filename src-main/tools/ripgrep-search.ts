import { basename, dirname, join } from 'node:path'
import { z } from 'zod'
import { counted } from '@shared/words'
import { cutLine } from '../workspace/lines'
import { displayPath, resolvePath } from '../workspace/paths'
import { Count, Flag } from './files/arguments'
import { defineReadingTool, refusal } from './files/file-tool'
import { globFilter } from './files/glob'
import { requireRegularFile, statExisting } from './files/inspect'
import { IGNORE_HINT, runRipgrep } from './files/ripgrep'
import { pageRoom } from './files/room'
import { parseFoundLine, SearchPage } from './files/search-page'
import { withNotes } from './files/words'

const DEFAULT_MATCHES = 100
const MAX_CONTEXT_LINES = 20
const MAX_PAGE_CHARACTERS = 30_000
const MAX_PATTERN_LENGTH = 10_000
const MAX_LINE_BYTES = 256 * 1024

const SearchArguments = z.object({
  pattern: z.string().min(1),
  path: z.string().optional(),
  glob: z.string().optional().describe('Such as *.ts'),
  type: z.string().optional().describe('Such as py'),
  context: Count.optional().describe('Lines around each match'),
  ignore_case: Flag.optional(),
  multiline: Flag.optional(),
  offset: Count.optional().describe('Matches to skip'),
  limit: Count.optional(),
})
type SearchArguments = z.infer<typeof SearchArguments>

export const ripgrepSearchTool = defineReadingTool({
  name: 'ripgrep_search',
  description: 'Search inside files by regular expression. Ignored files are left out.',
  parameters: SearchArguments,
  title: ({ pattern, path }) => `Search for ${pattern}${path ? ` in ${path}` : ''}`,
  access: ({ path }) => ({ paths: [path || '.'] }),

  async read(args, context) {
    const { workspace, signal } = context
    const root = await resolvePath(workspace, args.path ?? '.')
    const stats = await statExisting(root, context)
    if (!stats.isDirectory()) requireRegularFile(stats, root.display)
    const folder = stats.isDirectory() ? root.absolute : dirname(root.absolute)
    const target = stats.isDirectory() ? '.' : `./${basename(root.absolute)}`
    const matches = args.glob ? globFilter(args.glob, folder, workspace) : () => true

    const offset = args.offset ?? 0
    const around = Math.min(args.context ?? 0, MAX_CONTEXT_LINES)
    const room = pageRoom(context, MAX_PAGE_CHARACTERS)
    const page = new SearchPage({ offset, limit: args.limit || DEFAULT_MATCHES, context: around, room })
    let binary = false
    const { rejection, warning } = await runRipgrep({
      args: [...flagsFor(args), `--context=${around}`, '--', target],
      folder,
      separator: '\n',
      signal,
      take(record) {
        const line = parseFoundLine(record)
        binary ||= !line && stats.isFile()
        if (!line) return true
        const file = join(folder, line.file)
        if (!matches(file) || context.isOffLimits(file, folder)) return true
        return page.add({ ...line, file: displayPath(workspace, file) })
      },
    })
    if (rejection)
      throw refusal(`The search failed: ${cutLine(rejection, room)}\n${adviceFor(rejection)}`.trim())

    const found = counted(page.passed, 'match', 'matches')
    return {
      text: withNotes(page.lines, [
        binary && `${cutLine(root.display, 200)} has a match, but holds binary data.`,
        page.passed === 0 && !binary && describeMiss(args, stats.isDirectory()),
        page.passed > 0 && page.passed <= offset && `The search has only ${found}. Use a smaller offset.`,
        page.lostContext && 'Some lines of context did not fit. Use read_file for them.',
        page.more && `There are more matches. Use offset=${page.passed} to go on.`,
        warning,
      ]),
      summary: `Found ${page.more ? 'over ' : ''}${found} for ${args.pattern}`,
    }
  },
})

function flagsFor({ pattern, type, glob, ignore_case, multiline }: SearchArguments): string[] {
  if (pattern.includes('\0') || type?.includes('\0')) throw refusal('A search cannot hold a NUL character.')
  if (pattern.length > MAX_PATTERN_LENGTH) {
    throw refusal(`pattern may have ${MAX_PATTERN_LENGTH} characters. Search for a part of the text.`)
  }
  // ripgrep's own --glob overrides ignore files. A file type does not, and also spares it the other files.
  const extension = /^[^!{(]*\*(\.\w+)$/.exec(glob ?? '')?.[1]
  const narrowing = extension ? [`--type-add=wanted:*${extension}`, '--type=wanted'] : []
  return [
    ...['--sort=path', '--engine=auto', '--crlf', '--color=never', '--no-heading', '--no-context-separator'],
    ...['--with-filename', '--line-number', '--column'],
    ...[`--max-columns=${MAX_LINE_BYTES}`, '--max-columns-preview'],
    ...(type ? [`--type=${type}`] : narrowing),
    ...(ignore_case ? ['--ignore-case'] : []),
    ...(multiline ? ['--multiline', '--multiline-dotall'] : []),
    // A second argument, as ripgrep would drop a leading `=` from a joined one.
    ...['--regexp', multiline ? forAnyEnding(pattern) : pattern],
  ]
}

/** Lets `\n` match CRLF too. Other escapes and character classes are passed over. */
function forAnyEnding(pattern: string): string {
  return pattern.replace(/\\.|\[(?:\\.|[^\]\\])*\]?|\n/gs, (token) =>
    token === '\\n' || token === '\n' ? '(?:\\r?\\n)' : token,
  )
}

function describeMiss({ pattern, multiline }: SearchArguments, inFolder: boolean): string {
  if (!multiline && /\\n|\n/.test(pattern)) return 'No matches. Set multiline to match across lines.'
  return inFolder ? `No matches. ${IGNORE_HINT}` : 'No matches.'
}

function adviceFor(rejection: string): string {
  if (rejection.includes('file type')) return 'Use glob instead of type, such as *.tsx.'
  if (!/regex|PCRE2/.test(rejection)) return ''
  return 'pattern is a regular expression. Put a backslash before ( ) [ ] { } . * + ? | to match them as text.'
}
