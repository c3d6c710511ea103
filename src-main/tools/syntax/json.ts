import { printParseErrorCode, visit } from 'jsonc-parser'
import { type Fault, faultAt } from './fault'

/** Their readers take comments and trailing commas. */
const WITH_COMMENTS = [
  /\.(jsonc|code-workspace|code-snippets)$/,
  /(^|\/)\.(vscode|devcontainer|zed|cursor|config|claude|gemini)\//,
  /(^|[/.])([tj]sconfig|appsettings|api-extractor)[^/]*\.json$/,
  /(^|\/)\.[^/]+\.json$/,
  /(^|[/.-])(devcontainer|deno|turbo|nx|rush|biome|tslint|typedoc|tsdoc|cspell|renovate|wrangler)\.json$/,
  /(^|[/.-])(launchsettings|keybindings|language-configuration|color-theme|pyrightconfig|tsconfig[^/]*\/[^/]+)\.json$/,
]

export function jsonFault(text: string, path: string): Fault | undefined {
  const lenient = WITH_COMMENTS.some((pattern) => pattern.test(path))
  const found = firstError(text, lenient)
  // Many tools write a value on each line, and call the file .json.
  if (found?.message === 'end of file expected' && !jsonLinesFault(text) && text.trim().includes('\n'))
    return undefined
  return found && faultAt(text, found.offset, found.message)
}

export function jsonLinesFault(text: string): Fault | undefined {
  for (const [index, line] of text.split('\n').entries()) {
    const found = line.trim() === '' ? undefined : firstError(line, false)
    if (found) return { line: index + 1, column: found.offset + 1, message: found.message }
  }
  return undefined
}

function firstError(text: string, lenient: boolean): { offset: number; message: string } | undefined {
  let first: { offset: number; message: string } | undefined
  visit(
    text,
    {
      onError(code, offset) {
        first ??= { offset, message: inWords(printParseErrorCode(code)) }
      },
    },
    { disallowComments: !lenient, allowTrailingComma: lenient, allowEmptyContent: lenient },
  )
  return first
}

function inWords(code: string): string {
  if (code === 'InvalidCommentToken') return 'JSON has no comments'
  return code.replace(/\B[A-Z]/g, ' $&').toLowerCase()
}
