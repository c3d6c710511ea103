import { isScalar } from 'yaml'
import type { z } from 'zod'
import type { ModelConfig } from '@shared/settings'
import { LoomError, messageOf } from '../errors'
import { isMapping } from '../parse-json'
import { readServers, type Servers } from './mcp/servers'
import { type Config, isBlank, ModelInFile, TopLevelInFile } from './schema'
import { findWarnings } from './warnings'
import { type Finding, type KeyPath, sentence, YamlSource } from './yaml-source'

const MAX_PROBLEMS_SHOWN = 30
const EXPECTED: Record<string, string> = {
  object: 'keys with values, each on its own line as "key: value"',
  record: 'keys with values, each on its own line as "key: value"',
  string: 'text. Put quotes around a value that holds ": " or starts with a bracket',
  boolean: 'true or false',
  number: 'a whole number, in digits only',
}

interface Issue {
  path: KeyPath
  message: string
}

export interface ParsedConfig {
  config: Config
  warnings: string[]
  /** Apart from the rest, since no fault in them stops the file from loading. */
  mcp: Servers
  /** All that the file has, unchecked. */
  data: unknown
  /** Whether the file itself gives a value at this key. */
  sets(...keys: string[]): boolean
}

/**
 * Throws `bad_config` with every problem at once. `path` only names the file in messages. `default_model` may also
 * be one of `otherModels`.
 */
export function parseConfig(text: string, path: string, otherModels: string[] = []): ParsedConfig {
  const source = new YamlSource(text)
  const syntax = source.syntaxProblems()
  const data = readData(source, syntax, path)
  const { config, issues } = validate(data, otherModels)
  const warnings = findWarnings(source, data)
  const sets = (...keys: string[]): boolean =>
    !isBlank(keys.reduce((at, key) => (isMapping(at) ? at[key] : undefined), data))
  if (config && issues.length + syntax.length === 0) {
    const mcp = readServers(isMapping(data) ? data.mcp_servers : undefined, (keys, message) =>
      sentence(path, source.at(['mcp_servers', ...keys], message)),
    )
    return { config, mcp, data, warnings: [...describe(warnings, path), ...mcp.warnings], sets }
  }

  const wellFormed = source.isWellFormed
  const wrong = issues
    .filter((issue) => wellFormed || standsAlone(issue, source))
    .map((issue) => source.at(issue.path, issue.message))
    .filter(({ line }) => !syntax.some((problem) => problem.line === line))
  // A misspelt key is often why another is missing.
  const hints = wellFormed ? warnings.filter(({ message }) => message.includes('Did you mean')) : []
  throw refusal([...syntax, ...wrong, ...hints], path)
}

function readData(source: YamlSource, syntax: Finding[], path: string): unknown {
  try {
    return source.data()
  } catch (error) {
    throw refusal(syntax.length > 0 ? syntax : [source.at([], messageOf(error))], path)
  }
}

/** Compiling a schema takes longer than reading one config with it. */
const PARSING = { error: wording, jitless: true }

function validate(data: unknown, otherModels: string[]): { config?: Config; issues: Issue[] } {
  const top = TopLevelInFile.safeParse(data, PARSING)
  const issues: Issue[] = [...(top.error?.issues ?? [])]
  const entries = isMapping(data) && isMapping(data.models) ? Object.entries(data.models) : []
  const models: Record<string, ModelConfig> = {}
  Object.setPrototypeOf(models, null)
  for (const [name, entry] of entries) {
    const model = ModelInFile.safeParse(entry, PARSING)
    if (model.success) models[name] = model.data
    for (const { path, message } of model.error?.issues ?? [])
      issues.push({ path: ['models', name, ...path], message })
  }
  const names = [...new Set([...entries.map(([name]) => name), ...otherModels])]
  const chosen = isMapping(data) && !isBlank(data.default_model) ? data.default_model : names[0]
  if (typeof chosen === 'string' && !names.includes(chosen)) {
    const choice =
      names.length > 0 ? `Choose one of ${names.join(', ')}` : 'Add it there, or remove this line'
    issues.push({ path: ['default_model'], message: `No model under models is named "${chosen}". ${choice}` })
  }
  if (!top.success) return { issues }
  const { default_model = names[0], ...sections } = top.data
  return { config: { ...sections, default_model, models }, issues }
}

/** Zod's issues in the words of someone who edits a file. */
export function wording(issue: z.core.$ZodRawIssue): string | undefined {
  const missing = issue.input === undefined
  if (issue.code === 'invalid_value')
    return `${missing ? 'Missing. ' : ''}Expected one of ${issue.values.join(', ')}`
  if (issue.code === 'too_small' && issue.origin === 'number') return 'Expected a number above 0'
  if (issue.code !== 'invalid_type') return undefined
  return missing ? 'Missing' : `Expected ${EXPECTED[issue.expected] ?? issue.expected}`
}

/** Broken syntax scrambles the nesting, so that keys only seem to be missing. A wrong value is still wrong. */
function standsAlone({ path }: Issue, source: YamlSource): boolean {
  const { node } = source.find(path)
  if (!isScalar(node) || typeof node.value !== 'string') return false
  return path[0] === 'default_model'
    ? !source.text.includes(`${node.value}:`)
    : path.length > 2 || path[0] === 'permissions'
}

function describe(findings: Finding[], path: string): string[] {
  return findings.toSorted((a, b) => a.line - b.line).map((finding) => sentence(path, finding))
}

function refusal(problems: Finding[], path: string): LoomError {
  const lines = describe(problems, path)
  const more = lines.length - MAX_PROBLEMS_SHOWN
  const shown = more > 0 ? [...lines.slice(0, MAX_PROBLEMS_SHOWN), `And ${more} more.`] : lines
  return new LoomError('bad_config', shown.join('\n'))
}
