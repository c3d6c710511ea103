import { displayPath } from '../workspace/paths'
import { quoted } from './commands/computed'
import type { Part } from './commands/part'
import type { Request } from './request'
import { CONTENT_TOOLS } from './rules'

/** Further arguments do not change what kind of thing these do. */
const TAKES_ANY_ARGUMENTS =
  /^((npm|pnpm|yarn|bun) (test|run (test|build|lint|typecheck|check))|cargo (test|build|check|clippy)|go (test|build|vet)|dotnet (test|build)|mvn (test|compile)|pytest|python3? -m (pytest|unittest)|git (add|commit|switch))(?= |$)/

/** The narrowest rule for a command or one of its parts. */
export function exactRule(tool: string, text: string): string {
  const pattern = tool === 'git_command' ? text.trim().replace(/^git (?!git )/, '') : text.trim()
  return `${tool}(${/^=|\*/.test(pattern) ? '=' : ''}${pattern})`
}

/** A rule for each part. Where one of them has no meaning alone, a rule for the whole command. */
export function rulesForParts(tool: string, command: string, parts: readonly Part[]): string[] {
  const rules = parts.map(({ text, outer, plain, concerns, spellings, inherits, situated }) => {
    const prefix =
      concerns.length === 0 && spellings.length > 0 && !inherits
        ? TAKES_ANY_ARGUMENTS.exec(text)?.[0]
        : undefined
    if (prefix) return `${tool}(${tool === 'git_command' ? prefix.slice('git '.length) : prefix} *)`
    const isOwn = tool !== 'git_command' || outer.length === 0
    return plain && isOwn && !situated ? exactRule(tool, text) : undefined
  })
  return rules.every((rule) => rule !== undefined) ? [...new Set(rules)] : [exactRule(tool, command)]
}

/** For a command that the user wrote in an approval, to be allowed for the tool that was asked about. */
export function rulesForOwnCommand(
  tool: string,
  { command = '', parts = [] }: Request,
  leaves: boolean,
): string[] {
  const [words = []] = parts.length === 1 && parts[0]?.plain ? parts[0].spellings : []
  // git_command has its own way to quote the same words.
  const isGit = tool === 'git_command' && words[0] === 'git'
  const text = isGit ? quoted(words) : command.trim()
  return [
    isGit ? `git_command(=${quoted(words.slice(1))})` : `shell_execute(=${text})`,
    ...(leaves ? [`unsandboxed(=${text})`] : []),
  ]
}

/** For a call that is no command. */
export function rulesForCall({ tool, paths, destination }: Request, workspace: string): string[] {
  if (destination)
    return [`${tool}(${destination.host}${destination.privateAddress ? `:${destination.port}` : ''})`]
  if (paths.length === 0) return tool === 'web_fetch' ? [] : [tool]
  if (!CONTENT_TOOLS.includes(tool)) return []
  const names = new Set(paths.map((path) => displayPath(workspace, path)))
  return [...names].map((name) => `edit_file(${/^[=~]|[*?[\]{}()!+@|\\"]/.test(name) ? '=' : ''}${name})`)
}
