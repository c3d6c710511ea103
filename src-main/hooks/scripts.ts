import type { Hooks } from '../config/schema'

const RUNS_A_SCRIPT =
  /^(\w+=.*|(.*[\\/])?(\.|source|exec|env|(ba|z|da)?sh|node|deno|bun|npx|tsx|run|uv|python[\d.]*|ruby|perl|php|pwsh|powershell)(\.exe)?|-.*)$/i

/**
 * The words of the hooks that may name a file to run: each command's own name, and what it gives an interpreter.
 * Other files that a hook names, such as its log, change without that being news.
 */
export function scriptsOf(hooks: Hooks): string[] {
  const parts = Object.values(hooks).flatMap((list) =>
    list.flatMap(({ command }) => command.split(/[;&|()`\n]/)),
  )
  const scripts = parts.flatMap((part) => {
    const words = part.replace(/\d*>+\s*\S+/g, '').match(/(?:"[^"]*"|'[^']*'|[^\s"'<>])+/g) ?? []
    const script = words.map((word) => word.replace(/["']/g, '')).find((word) => !RUNS_A_SCRIPT.test(word))
    return script?.replace(/^\$\{?(LOOM_WORKSPACE|PWD)\}?[\\/]/, '') ?? []
  })
  return [...new Set(scripts)]
}
