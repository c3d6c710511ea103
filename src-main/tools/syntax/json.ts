import { printParseErrorCode, visit } from 'jsonc-parser'
import { type Fault, faultAt } from './fault'

/** Their readers take comments and trailing commas. */
const WITH_COMMENTS = [
  /\.jsonc$/i,
  /(^|\/)\.[^/]+\.json$/i,
  /(^|\/)(\.vscode|\.devcontainer|\.zed|\.cursor|\.config|tsconfigs?)\//i,
  /(^|[/.])([tj]sconfig|appsettings|api-extractor)[^/]*\.json$/i,
  /(^|[/.-])(devcontainer|deno|turbo|nx|rush|tslint|typedoc|tsdoc|cspell|renovate|wrangler)\.json$/i,
  /(^|[/.-])(launchSettings|keybindings|language-configuration|color-theme|pyrightconfig)\.json$/i,
]

export function jsonFault(text: string, path: string): Fault | undefined {
  const isLenient = WITH_COMMENTS.some((pattern) => pattern.test(path))
  const found = firstError(text, isLenient)
  return found && faultAt(text, found.offset, found.message)
}

export function jsonLinesFault(text: string): Fault | undefined {
  for (const [index, line] of text.split('\n').entries()) {
    const found = line.trim() === '' ? undefined : firstError(line, false)
    if (found) return { line: index + 1, column: found.offset + 1, message: found.message }
  }
  return undefined
}

function firstError(text: string, isLenient: boolean): { offset: number; message: string } | undefined {
  let first: { offset: number; message: string } | undefined
  visit(
    text,
    {
      onError(code, offset) {
        first ??= { offset, message: inWords(printParseErrorCode(code)) }
      },
    },
    { disallowComments: !isLenient, allowTrailingComma: isLenient, allowEmptyContent: isLenient },
  )
  return first
}

function inWords(code: string): string {
  if (code === 'InvalidCommentToken') return 'JSON has no comments'
  return code.replace(/\B[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
}
