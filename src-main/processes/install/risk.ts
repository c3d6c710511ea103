import type { PackageReview } from '@shared/packages'
import { type BundledTool, type PackageOrigin, ToolEffect } from '@shared/processes'
import { counted } from '@shared/words'
import { JAVASCRIPT, OTHER_CODE, signsIn } from './code-signs'

type Risk = PackageReview['risk']
type Effect = BundledTool['effects'][number]
type Reason = [Risk['level'], string]

export type RiskFacts = Pick<PackageReview, 'origin' | 'tools' | 'files' | 'dependencies'> & {
  replaces: Pick<NonNullable<PackageReview['replaces']>, 'name' | 'source' | 'installed'> | null
}

const LEVELS = ['high', 'medium', 'low'] as const
const MAX_NAMED = 5
const MAX_SCANNED_CHARS = 256 * 1024
const EFFECTS: Record<Effect, string> = {
  reads: 'reads files',
  writes: 'changes files',
  runs: 'runs programs',
  network: 'uses the network',
}

/** The level is that of the gravest reason, and that reason comes first. */
export function riskOf(facts: RiskFacts): Risk {
  const ofContent = [...ofTools(facts), ...ofHelpers(facts), ...ofDependencies(facts)]
  if (ofContent.length === 0)
    ofContent.push([
      'low',
      'It has no code. It only instructs the model, whose calls need approval as always.',
    ])
  const reasons = [...ofContent, ...ofReplacing(facts)].sort(
    ([a], [b]) => LEVELS.indexOf(a) - LEVELS.indexOf(b),
  )
  return { level: reasons[0]?.[0] ?? 'low', reasons: reasons.map(([, text]) => text) }
}

function named(names: string[]): string {
  const more = names.length - MAX_NAMED
  return names.slice(0, MAX_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '')
}

/** Also one that is unavailable: loading it may be what tells, and another tool can import it. */
function scriptsOf(tools: BundledTool[]): BundledTool[] {
  return tools.filter(({ file }) => JAVASCRIPT.test(file))
}

function ofTools({ tools }: RiskFacts): Reason[] {
  const scripts = scriptsOf(tools)
  const foreign = tools.filter((tool) => !scripts.includes(tool)).map(({ file }) => file)
  const reasons: Reason[] = []
  if (scripts.length > 0)
    reasons.push([
      'medium',
      `It brings ${counted(scripts.length, 'tool')}. Bundled code runs with your rights, outside the sandbox.`,
    ])
  for (const { file, effects } of scripts) {
    const level = effects.includes('runs') || effects.includes('network') ? 'high' : 'medium'
    if (ToolEffect.options.every((effect) => effects.includes(effect)))
      reasons.push([
        level,
        `${file} does not limit its effects: it may read and change files, run programs and use the network.`,
      ])
    else if (effects.length > 0)
      reasons.push([
        level,
        `${file} declares that it ${effects.map((effect) => EFFECTS[effect]).join(' and ')}.`,
      ])
  }
  for (const { file, code, effects } of tools)
    if (code === null) reasons.push(['high', `${file} is a binary or too large, so its code is not shown.`])
    else if (code.length > MAX_SCANNED_CHARS)
      reasons.push(['high', `${file} is too large for Loom to compare with its claim.`])
    else if (JAVASCRIPT.test(file)) reasons.push(...beyondClaim(file, code, effects))
  if (foreign.length > 0)
    reasons.push(['medium', `It has tools in another language, which Loom does not run: ${named(foreign)}.`])
  return reasons
}

function beyondClaim(file: string, code: string, claimed: Effect[]): Reason[] {
  return signsIn(code).flatMap(({ what, needs }): Reason[] => {
    if (needs === null) return [['high', `${file} ${what}, so it can run code that is not shown here.`]]
    if (claimed.includes(needs) || (needs === 'reads' && claimed.includes('writes'))) return []
    // Reading the package's own assets needs fs too.
    return [
      [needs === 'reads' ? 'medium' : 'high', `${file} ${what}, but the effect "${needs}" is not declared.`],
    ]
  })
}

function ofHelpers({ tools, files }: RiskFacts): Reason[] {
  const scripts = scriptsOf(tools)
  const helpers = files.filter(({ is_code }) => is_code)
  const shown = helpers.filter(({ text }) => text !== null).map(({ path }) => path)
  const hidden = helpers.filter(({ text }) => text === null).map(({ path }) => path)
  const reasons: Reason[] = []
  if (shown.length > 0)
    reasons.push(['medium', `It has more code, which a tool or a command can run: ${named(shown)}.`])
  if (hidden.length > 0)
    reasons.push(['high', `It has binaries, or code that is too large to show here: ${named(hidden)}.`])
  if (scripts.length === 0) return reasons
  const claimed = scripts.flatMap(({ effects }) => effects)
  const imported = helpers.filter(({ path }) => !OTHER_CODE.test(path))
  return [...reasons, ...imported.flatMap(({ path, text }) => beyondClaim(path, text ?? '', claimed))]
}

function ofDependencies({ dependencies }: RiskFacts): Reason[] {
  if (dependencies.length === 0) return []
  const count = counted(dependencies.length, 'dependency', 'dependencies')
  const names = named(dependencies.map(({ name }) => name))
  return [['medium', `It has ${count} (${names}), whose code is not shown here. No install script runs.`]]
}

function ofReplacing({ replaces, origin }: RiskFacts): Reason[] {
  if (!replaces) return []
  const { name, source, installed } = replaces
  if (source.kind === 'built-in') return [['medium', `It hides the built-in process "${name}".`]]
  if (!installed) return [['medium', `It replaces your own process "${name}", of which Loom keeps a copy.`]]
  if (placeOf(installed) === placeOf(origin)) return []
  return [['medium', `It replaces "${name}", which came from another source: ${placeOf(installed)}`]]
}

function placeOf({ source, subfolder }: PackageOrigin): string {
  return source.replace(/(\.git)?\/*$/, '') + (subfolder === null ? '' : `/${subfolder}`)
}
