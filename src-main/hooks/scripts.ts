import { posix } from 'node:path'
import type { Hooks } from '../config/schema'

const RUNS_A_SCRIPT =
  /^(\w+=.*|(.*[\\/])?(\.|source|exec|env|(ba|z|da)?sh|node|deno|bun|npx|tsx|run|uv|python[\d.]*|ruby|perl|php|pwsh|powershell)(\.exe)?|-.*|if|elif|then|else|while|until|do|[!{]|command|time|timeout|nice|nohup|sudo|xargs|[\d.]+[sm]?)$/i

/**
 * The words of the hooks that may name a file to run: each command's own name, and what it gives an interpreter.
 * Other files that a hook names, such as its log, change without that being news.
 */
export function scriptsOf(hooks: Hooks): string[] {
  return [
    ...new Set(Object.values(hooks).flatMap((list) => list.flatMap(({ command }) => scriptsIn(command)))),
  ]
}

export function scriptsIn(command: string): string[] {
  const scripts: string[] = []
  let folder = ''
  for (const part of command.split(/[;&|()`\n]/)) {
    const quoted = part.replace(/(?<!\d)\d*>+\s*\S+/g, '').match(/(?:"[^"]*"|'[^']*'|[^\s"'<>])+/g) ?? []
    const words = quoted.map((word) =>
      word.replace(/["']/g, '').replace(/^\$\{?(LOOM_WORKSPACE|PWD)\}?([\\/]|$)/, ''),
    )
    const [script, next = ''] = words.slice(words.findIndex((word) => !RUNS_A_SCRIPT.test(word)))
    if (script === undefined || RUNS_A_SCRIPT.test(script)) continue
    if (script === 'cd') folder = next && posix.join(folder, next)
    // The cd may hold only in a subshell, so both places count.
    else scripts.push(script, ...(folder ? [posix.join(folder, script)] : []))
  }
  return scripts
}
