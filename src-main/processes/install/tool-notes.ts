import { isBuiltin } from 'node:module'
import type { PackageReview } from '@shared/packages'
import { hasUnnamed, ownToolsOf } from '../entry-tools'
import { type ToolPolicy, toolPolicyOf } from '../tool-policy'
import { JAVASCRIPT } from './code-signs'
import { quoted } from './entry'

type Facts = Pick<PackageReview, 'definition' | 'tools' | 'files' | 'dependencies'>

const LIBRARY_IMPORT =
  /(?:^[ \t]{0,20}import\b(?! type\b)[\w$\s{},*]{0,500}|\b(?:import|require)\()['"]((?:@[\w.-]{1,99}\/)?\w[\w.-]{0,99})['"/]/gm

/** What would keep the package from working, as far as its text tells. */
export function notesOnTools(facts: Facts): string[] {
  const outlook = hasUnnamed(facts.tools)
    ? 'Unless a tool whose name shows only when it runs is that one, the package installs but cannot be used.'
    : 'The package still installs, but cannot be used until then.'
  return [...policyOf(facts).problems.map((problem) => `${problem} ${outlook}`), ...missingLibraries(facts)]
}

/** The same for after the install, which loads no tool either. */
export function warningsOnTools(facts: Facts): string[] {
  const { problems, warnings } = policyOf(facts)
  const outlook = hasUnnamed(facts.tools) ? 'may not be usable' : 'cannot be used'
  const unusable = problems.map((problem) => `It is installed, but ${outlook} yet. ${problem}`)
  return [...(unusable.length > 0 ? unusable : warnings), ...missingLibraries(facts)]
}

function policyOf({ definition, tools }: Facts): ToolPolicy {
  const { bundled, unavailable } = ownToolsOf(tools)
  return toolPolicyOf(definition, bundled, unavailable)
}

/** Such a tool works for its author, whose node_modules has the library. */
function missingLibraries({ tools, files, dependencies }: Facts): string[] {
  const imported = [...tools.map(({ file, code }) => ({ path: file, text: code })), ...files]
    .filter(({ path }) => path.startsWith('tools/') && JAVASCRIPT.test(path))
    .flatMap(({ text }) => Array.from((text ?? '').matchAll(LIBRARY_IMPORT), ([, name = '']) => name))
  const missing = [...new Set(imported)].filter(
    (name) => !isBuiltin(name) && !dependencies.some((each) => each.name === name),
  )
  if (missing.length === 0) return []
  return [
    `Its tools import ${missing.map(quoted).join(', ')}, which package.json does not have under "dependencies", so they may not load. A node_modules in the source is not copied.`,
  ]
}
