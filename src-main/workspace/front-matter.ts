import { Pacer } from './pacer'

const OPENING = /^---[ \t]*\n/
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m
const KEY = /^["']?([a-z][\w-]*)["']?[ \t]*:(?!\/\/)(.*)$/i
/** Quoted and block scalars. Anything else stands for itself. */
const NEEDS_YAML = /^(["']|[|>][+\d-]{0,2}[ \t]*(#.*)?(\n|$))/
const COMMENT = /(^|\s)#(\s.*)?$/s

export interface FrontMatter {
  /** The keys at its top, in small letters and with `-` for `_`. A list or a map is given as it is written. */
  fields: Record<string, string | undefined>
  body: string
  /** Ends a sentence such as "SKILL.md is not used: …". */
  problem?: string
}

/**
 * Takes decoded text with LF line endings. Much front matter is not YAML, as in `description: Use when: asked` or
 * `argument-hint: [file] [line]`, so each key is read alone, and as text.
 */
export async function readFrontMatter(given: string): Promise<FrontMatter> {
  const text = given.trim()
  const opening = OPENING.exec(text)
  if (!opening) return { fields: {}, body: text }
  const rest = text.slice(opening[0].length)
  const closing = CLOSING.exec(rest)
  const head = rest.slice(0, closing?.index)
  const blocks = blocksOf(head)
  // Around text with no key, the dashes are rules in the Markdown.
  if (blocks.size === 0 && /^[ \t]*[^\s#]/m.test(head)) return { fields: {}, body: text }
  if (!closing)
    return { fields: {}, body: text, problem: 'its front matter does not end. Put a line of --- after it.' }
  const fields: FrontMatter['fields'] = {}
  const pacer = new Pacer()
  for (const [key, lines] of blocks) {
    fields[key] = await valueOf(lines.join('\n').trim())
    if (pacer.due) await pacer.rest()
  }
  return { fields, body: rest.slice(closing.index + closing[0].length).trim() }
}

/** Undefined where the field says neither yes nor no. */
export function flagOf(field: string | undefined): boolean | undefined {
  if (/^(true|yes|on|1)\b/i.test(field ?? '')) return true
  return /^(false|no|off|0)\b/i.test(field ?? '') ? false : undefined
}

function blocksOf(text: string): Map<string, string[]> {
  const blocks = new Map<string, string[]>()
  const indent = /^([ \t]*)[^\s#]/m.exec(text)?.[1] ?? ''
  let block: string[] = []
  for (const whole of text.split('\n')) {
    const line = whole.startsWith(indent) ? whole.slice(indent.length) : whole
    const [, key, value = ''] = KEY.exec(line) ?? []
    if (key) blocks.set(key.toLowerCase().replaceAll('_', '-'), (block = [value]))
    else if (!line.startsWith('#')) block.push(line.replace(/^\t/, '  '))
  }
  return blocks
}

async function valueOf(written: string): Promise<string> {
  if (NEEDS_YAML.test(written)) {
    const { parseYaml } = await import('./parse-yaml')
    const document = parseYaml(`value: ${written.replaceAll('\n', '\n ')}`, {
      prettyErrors: false,
      uniqueKeys: false,
    })
    const value = document.get('value')
    if (document.errors.length === 0 && typeof value === 'string') return value.trim()
  }
  return written
    .replace(/^[|>][+-]?\n/, '')
    .split('\n')
    .map((line) => line.replace(COMMENT, '').trim())
    .filter(Boolean)
    .join(' ')
    .replace(/^(["'])(.*)\1$/, '$2')
}
