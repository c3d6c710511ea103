import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, YAMLParseError } from 'yaml'
import { z } from 'zod'
import { findingInWords } from '@shared/processes'
import { parseYaml } from '../workspace/parse-yaml'
import { type Aliases, aliasesOf } from './yaml-aliases'

export type KeyPath = readonly PropertyKey[]

/** A problem or a warning, at its place in the file. */
export interface Finding {
  line: number
  key: string
  message: string
}

export function sentence(file: string, finding: Finding): string {
  return findingInWords({ file, ...finding })
}

const SYNTAX_MESSAGES: Record<string, string> = {
  TAB_AS_INDENT: 'This line is indented with a tab. Use spaces',
  DUPLICATE_KEY: 'This key appears twice. Keep one',
  BAD_DQ_ESCAPE: 'In double quotes, a backslash starts an escape. Use single quotes',
  RESOURCE_EXHAUSTION: 'This is nested too deeply',
  MULTIPLE_DOCS: 'A second document starts here. Remove the --- line',
  BLOCK_AS_IMPLICIT_KEY: 'Line up the next line with this one, or put quotes around a value that holds ": "',
}

/** A YAML text that knows the line of each key. Every value is text, or null where it is left empty. */
export class YamlSource {
  readonly text: string
  readonly document: Document
  private readonly end: number
  private readonly aliases: Aliases
  private readonly lines = new LineCounter()

  constructor(text: string) {
    this.text = text
    this.end = text.trimEnd().length
    this.document = parseYaml(text, {
      schema: 'failsafe',
      customTags: ['null'],
      merge: true,
      stringKeys: true,
      // Its own check compares each key with each other, which takes seconds for a long file.
      uniqueKeys: false,
      // A pretty error quotes the file, and the file may hold a secret.
      prettyErrors: false,
      logLevel: 'error',
      lineCounter: this.lines,
    })
    this.document.errors = this.document.errors.concat(repeatedKeys(this.document))
    this.aliases = aliasesOf(this.document)
  }

  /** The first fault of each line. The rest of a line's faults follow from it. */
  syntaxProblems(): Finding[] {
    const fence = this.text.search(/^```/m)
    const { errors } = this.document
    if (fence >= 0) return [this.atOffset(fence, 'Remove the ``` lines, which belong to Markdown')]
    const tabbed = errors.some(({ code }) => code === 'TAB_AS_INDENT')
    const problems = errors
      .filter(({ code }) => !tabbed || code === 'TAB_AS_INDENT' || code === 'DUPLICATE_KEY')
      .map(({ code, message, pos }) => this.atOffset(pos[0], SYNTAX_MESSAGES[code] ?? message))
    const ofAliases = this.aliases.faults.map(({ alias, message }) =>
      this.atOffset(startOf(alias) ?? 0, message),
    )
    const lines = new Set<number>()
    return [...problems, ...ofAliases].filter(({ line }) => !lines.has(line) && lines.add(line))
  }

  /** Whether the keys and the nesting are as the writer meant them. */
  get isWellFormed(): boolean {
    return this.document.errors.every(({ code }) => code === 'DUPLICATE_KEY')
  }

  /** Throws where an alias is at fault, or a merge key holds no mapping. */
  data(): unknown {
    const [fault] = this.aliases.faults
    if (fault) throw new Error(fault.message)
    return this.document.toJS({ maxAliasCount: -1 })
  }

  /** Placed at the key, or at the nearest parent where the key is missing or inherited. */
  at(path: KeyPath, message: string): Finding {
    const line = this.lines.linePos(this.find(path).offset).line
    return { line: Math.max(line, 1), key: z.core.toDotPath([...path]), message }
  }

  find(path: KeyPath): { offset: number; node: unknown } {
    let node: unknown = this.document.contents
    let offset = startOf(node) ?? 0
    for (const step of path) {
      if (isAlias(node)) node = this.aliases.targets.get(node)
      const pair = isMap(node)
        ? node.items.findLast(({ key }) => isScalar(key) && key.value === step)
        : undefined
      node = isSeq(node) && typeof step === 'number' ? node.items[step] : pair?.value
      offset = startOf(pair?.key ?? node) ?? offset
    }
    return { offset, node }
  }

  private atOffset(offset: number, message: string): Finding {
    const line = Math.max(this.lines.linePos(Math.min(offset, this.end)).line, 1)
    const start = this.lines.lineStarts[line - 1] ?? 0
    const key = /^[ \t]*([^\s#]+?):(\s|$)/.exec(this.text.slice(start, start + 200))?.[1] ?? ''
    return { line, key, message }
  }
}

function repeatedKeys({ contents }: Document): YAMLParseError[] {
  const errors: YAMLParseError[] = []
  const nodes: unknown[] = [contents]
  for (const node of nodes) {
    if (isSeq(node)) for (const item of node.items) nodes.push(item)
    if (!isMap(node)) continue
    const seen = new Set<unknown>()
    for (const { key, value } of node.items) {
      const [name, start] = [isScalar(key) ? key.value : key, startOf(key) ?? 0]
      if (seen.has(name)) errors.push(new YAMLParseError([start, start + 1], 'DUPLICATE_KEY', 'Repeated key'))
      seen.add(name)
      nodes.push(value)
    }
  }
  return errors
}

function startOf(node: unknown): number | undefined {
  return isNode(node) ? node.range?.[0] : undefined
}
