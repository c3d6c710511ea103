import { basename, dirname, join } from 'node:path'
import { counted } from '@shared/words'
import { cutLine } from '../workspace/lines'
import { displayPath, resolvePath } from '../workspace/paths'
import { searchDocuments } from './documents/search/search-documents'
import { surveyFolder } from './documents/search/survey'
import { documentKind, hasDocumentName } from './files/file-kind'
import { defineReadingTool } from './files/file-tool'
import { globFilter } from './files/glob'
import { requireRegularFile, statExisting } from './files/inspect'
import { sampleOf } from './files/large-file'
import { IGNORE_HINT, type RipgrepEnd, runRipgrep } from './files/ripgrep'
import { linesWithin, pageRoom } from './files/room'
import { flagsFor, SearchArguments, typesFor } from './files/search-flags'
import { parseFoundLine, SearchPage } from './files/search-page'
import { withNotes } from './files/words'
import { refusal } from './refusal'

const DEFAULT_MATCHES = 100
const MAX_CONTEXT_LINES = 20
const MAX_PAGE_CHARACTERS = 30_000
/** The least and the most for the list of documents that were not searched. */
const MIN_GAP_CHARACTERS = 200
const MAX_GAP_CHARACTERS = 2000
const ENCODING_HINT = 'In a text file that is not Unicode, as many CSV exports are, only ASCII matches.'
const SECRETS_NOTE =
  'Files that may hold secrets, such as .env, were not searched. They need approval: read one by name.'

export const ripgrepSearchTool = defineReadingTool({
  name: 'ripgrep_search',
  description: 'Search inside files, PDF and Office too, by regex. Skips ignored files.',
  parameters: SearchArguments,
  everyday: true,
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
    const room = pageRoom(context, MAX_PAGE_CHARACTERS) - MIN_GAP_CHARACTERS
    const page = new SearchPage({ offset, limit: args.limit || DEFAULT_MATCHES, context: around, room })
    const flags = [...flagsFor(args), `--context=${around}`]
    const types = typesFor(args)
    const named = !stats.isDirectory() && (await isDocument(root.absolute))
    let [binary, failed] = [false, false]

    const searchText = async (): Promise<RipgrepEnd> => {
      const end = await runRipgrep({
        // A document is left to the second pass. Empty input still has the pattern checked.
        args: [...flags, ...types, '--', named ? '-' : target],
        folder,
        separator: '\n',
        signal,
        take(record) {
          const line = parseFoundLine(record)
          binary ||= !line && stats.isFile()
          if (!line) return true
          const file = join(folder, line.file)
          if (stats.isDirectory() && hasDocumentName(file)) return true
          if (!matches(file) || context.isOffLimits(file, root.absolute)) return true
          return page.add({ ...line, file: displayPath(workspace, file) })
        },
      })
      failed = end.rejection !== undefined
      return end
    }
    const needed = (): boolean => !page.more && !failed
    const [{ rejection, warning }, { documents, hasSecrets }] = await Promise.all([
      searchText(),
      stats.isDirectory()
        ? surveyFolder({ folder, types, matches, needed }, context)
        : { documents: named && matches(root.absolute) ? [root.absolute] : [], hasSecrets: false },
    ])
    if (rejection)
      throw refusal(`The search failed: ${cutLine(rejection, room)}\n${adviceFor(rejection)}`.trim())
    const gaps = await searchDocuments({ paths: documents, flags, page }, context)

    const found = counted(page.passed, 'match', 'matches')
    const spare = pageRoom(context) - page.lines.join('\n').length
    return {
      text: withNotes(page.lines, [
        binary && `${cutLine(root.display, 200)} has a match, but holds binary data.`,
        page.passed === 0 && !binary && describeMiss(args, stats.isDirectory()),
        page.passed > 0 && page.passed <= offset && `The search has only ${found}. Use a smaller offset.`,
        page.lostContext && 'Some lines of context did not fit. Use read_file for them.',
        page.more && `There are more matches. Use offset=${page.passed} to go on.`,
        warning,
        describeGaps(gaps, Math.min(spare, MAX_GAP_CHARACTERS)),
        hasSecrets && !page.more && SECRETS_NOTE,
      ]),
      summary: `Found ${page.more ? 'over ' : ''}${found} for ${args.pattern}`,
      details: { type: 'hits', hits: page.hits, more: page.more },
    }
  },
})

async function isDocument(path: string): Promise<boolean> {
  const kind = documentKind(await sampleOf(path), path)
  return kind === 'pdf' || kind === 'office'
}

function describeGaps(gaps: string[], room: number): string | undefined {
  if (gaps.length === 0) return undefined
  const listed = linesWithin(
    gaps.map((gap) => `${cutLine(gap, room - 3)}; `),
    room + 1,
  )
  const rest = gaps.length > listed.length ? `; and ${gaps.length - listed.length} more` : ''
  return `Not searched, or only in part: ${listed.join('').slice(0, -2)}${rest}.`
}

function describeMiss({ pattern, multiline }: SearchArguments, inFolder: boolean): string {
  if (!multiline && /\\n|\n/.test(pattern)) return 'No matches. Set multiline to match across lines.'
  const hints = [inFolder && IGNORE_HINT, /[^\0-\x7f]/.test(pattern) && ENCODING_HINT]
  return ['No matches.', ...hints.filter(Boolean)].join(' ')
}

function adviceFor(rejection: string): string {
  if (rejection.includes('file type')) return 'Use glob instead of type, such as *.tsx.'
  if (!/regex|PCRE2/.test(rejection)) return ''
  return 'pattern is a regular expression. Put a backslash before ( ) [ ] { } . * + ? | to match them as text.'
}
