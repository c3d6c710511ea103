import { z } from 'zod'
import { refusal } from '../refusal'
import { Count, Flag } from './arguments'

const MAX_PATTERN_LENGTH = 10_000
const MAX_LINE_BYTES = 256 * 1024

export const SearchArguments = z.object({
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
export type SearchArguments = z.infer<typeof SearchArguments>

export function flagsFor({ pattern, type, ignore_case, multiline }: SearchArguments): string[] {
  if (pattern.includes('\0') || type?.includes('\0')) throw refusal('A search cannot hold a NUL character.')
  if (pattern.length > MAX_PATTERN_LENGTH) {
    throw refusal(`pattern may have ${MAX_PATTERN_LENGTH} characters. Search for a part of the text.`)
  }
  return [
    ...['--sort=path', '--engine=auto', '--crlf', '--color=never', '--no-heading', '--no-context-separator'],
    ...['--with-filename', '--line-number', '--column'],
    ...[`--max-columns=${MAX_LINE_BYTES}`, '--max-columns-preview'],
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

export function typesFor({ type, glob }: SearchArguments): string[] {
  if (type)
    return [...['docx', 'xlsx', 'pptx'].map((name) => `--type-add=${name}:*.${name}`), `--type=${type}`]
  // ripgrep's own --glob overrides ignore files. A file type does not, and also spares it the other files.
  const extension = /^[^!{(]*\*(\.\w+)$/.exec(glob ?? '')?.[1]
  return extension ? [`--type-add=wanted:*${extension}`, '--type=wanted'] : []
}
