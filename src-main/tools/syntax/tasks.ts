import { extname } from 'node:path'
import { cutLine, flatten, toLf } from '../../workspace/lines'
import { decodeText } from '../../workspace/text'
import { languageOf } from '../code/languages'
import { parseCode } from './code'
import { csvFault } from './csv'
import type { Fault, Parsed } from './fault'
import { type DataFormat, dataFormatOf } from './formats'
import { jsonFault, jsonLinesFault } from './json'
import { yamlFault } from './yaml'

const EXCERPT_CHARS = 160
/** Of Helm, Jinja, ERB and Maven. `${{ … }}` is a plain value of GitHub's. */
const TEMPLATE_TAG = /(?<!\$)\{\{[-\s]*[\w.$/#(]|\{%|<%|(?<!\w)@[\w.-]+@/
const TEMPLATE_LINE = /^[ \t]*(\{\{[-\s]*[\w.$/#(]|\{%|<%)/m

const DATA_FAULTS: Record<DataFormat, (text: string, path: string) => Fault | undefined> = {
  JSON: jsonFault,
  'JSON Lines': jsonLinesFault,
  YAML: yamlFault,
  CSV: (text) => csvFault(text, ','),
  TSV: (text) => csvFault(text, '\t'),
}

export interface Reading {
  /** Such as `JSON` or `Python`. */
  format: string
  /** The first, since the rest mostly follow from it. `excerpt` is the text around it. */
  fault?: Fault & { excerpt: string }
}

/** Undefined where no parser can judge the file. */
async function parse(path: string, content: Uint8Array | string): Promise<Reading | undefined> {
  const decoded = typeof content === 'string' ? content : (await decodeText(Buffer.from(content)))?.text
  const format = dataFormatOf(path)
  if (decoded === undefined)
    return format && { format, fault: { line: 1, column: 1, message: 'It is binary, not text', excerpt: '' } }
  const text = toLf(decoded)
  if (format) return readingOf(format, text, parseData(format, path, text))

  // A #! line counts only without an extension, since run.sh.j2 is no script yet. Nor is a file in {{project}}/.
  const language = path.includes('{{') ? undefined : languageOf(path, extname(path) === '' ? text : '')
  // Qt's translations end in .ts.
  if (!language || (text.startsWith('<?xml') && language.grammar !== 'php')) return undefined
  return readingOf(language.name, text, await parseCode(language.grammar, path, text))
}

function parseData(format: DataFormat, path: string, text: string): Parsed {
  const fault = DATA_FAULTS[format](text, path)
  if (!fault) return 'fine'
  const mayBeTemplate = format === 'JSON' || format === 'YAML'
  // A tag in quotes is just a value.
  const unquoted = lineOf(text, fault).replace(/"[^"]*"|'[^']*'/g, '')
  return mayBeTemplate && (TEMPLATE_TAG.test(unquoted) || TEMPLATE_LINE.test(text)) ? 'unsure' : fault
}

function readingOf(format: string, text: string, parsed: Parsed): Reading | undefined {
  if (parsed === 'unsure') return undefined
  if (parsed === 'fine') return { format }
  const around = lineOf(text, parsed).slice(Math.max(0, parsed.column - EXCERPT_CHARS / 2))
  const [message = '', excerpt = ''] = [parsed.message, around].map((each) =>
    cutLine(flatten(each), EXCERPT_CHARS),
  )
  return { format, fault: { ...parsed, message, excerpt } }
}

function lineOf(text: string, { line }: Fault): string {
  return text.split('\n', line)[line - 1] ?? ''
}

export const tasks = { parse }
