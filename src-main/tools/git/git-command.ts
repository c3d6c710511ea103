import { z } from 'zod'
import { quoted } from '../../policy/commands/computed'
import { findShell, type Shell } from '../../shell/shell'
import { refusal } from '../refusal'
import { commandAction, headline } from '../shell-execute'
import { defineTool } from '../tool'
import { splitWords } from './split-words'

/** No subcommand of git has a space in it, so a lone item with one is a whole command line. */
function lineIn(args: string[]): string | undefined {
  const [, line = '', ...rest] = wordsOf(args)
  return rest.length === 0 && /\s/.test(line) ? line : undefined
}

const Args = z
  .array(z.string())
  .min(1)
  .transform((args, context) => {
    const line = lineIn(args)
    const words = line === undefined ? args : splitWords(line)
    if (words?.length) return words
    context.addIssue('give each argument as its own item, with no shell syntax')
    return z.NEVER
  })

export const gitCommandTool = defineTool({
  name: 'git_command',
  description:
    'Run git. Each argument is passed as it is, with no shell syntax. A push needs approval, and a forced push is refused.',
  parameters: z
    .object({ args: Args.describe('For example ["commit", "-m", "Fix the parser"]') })
    .meta({ examples: [{ args: ['log', '-n', '5'] }] }),
  effects: ['runs', 'writes'],
  // Where the user has edited the call, their command comes beside the arguments.
  title: (call) => `Run ${headline('command' in call ? String(call.command) : quoted(wordsOf(call.args)))}`,
  access: ({ args }) => ({ command: quoted(wordsOf(args)) }),
  async prepare({ args }, context) {
    return commandAction(commandFor(await findShell(), wordsOf(args)), context)
  },
})

function wordsOf(args: string[]): string[] {
  return ['git', ...args.slice(args[0] === 'git' ? 1 : 0)]
}

export function commandFor({ kind, name }: Pick<Shell, 'kind' | 'name'>, words: string[]): string {
  // Git Bash would turn an argument such as /api into a Windows path.
  if (kind === 'git-bash' && words.some((word) => /(^|=)\//.test(word)))
    return `MSYS_NO_PATHCONV=1 ${quoted(words)}`
  if (kind !== 'powershell') return quoted(words)
  if (name.includes('5.1') && words.some((word) => /"|^$|^\S*\s.*\\$/s.test(word))) {
    throw refusal(
      `${name} cannot pass on an argument that is empty, has a double quote or ends in a backslash. Leave that out, or put the text in a file, as with commit -F.`,
    )
  }
  // PowerShell takes typographic quotes as quotes too.
  return words
    .map((word) =>
      /^(\w+|--?\w[\w-]*)$/.test(word) && !/^\d/.test(word)
        ? word
        : `'${word.replace(/['\u2018-\u201b]/g, '$&$&')}'`,
    )
    .join(' ')
}
