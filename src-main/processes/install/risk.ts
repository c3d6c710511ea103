import type { PackageFile, PackageReview, ReviewedSkill } from '@shared/packages'
import { type BundledTool, type PackageOrigin, ToolEffect } from '@shared/processes'
import { counted, someOf } from '@shared/words'
import { JAVASCRIPT, OTHER_CODE, signsIn } from './code-signs'

type Risk = PackageReview['risk']
type Effect = BundledTool['effects'][number]
type Reason = [Risk['level'], string]

export type RiskFacts = Pick<PackageReview, 'origin' | 'tools' | 'files' | 'dependencies'> & {
  replaces: Pick<NonNullable<PackageReview['replaces']>, 'name' | 'source' | 'installed'> | null
}

const LEVELS = ['high', 'medium', 'low'] as const
const MAX_SCANNED_CHARS = 256 * 1024
const NO_CODE: Reason = [
  'low',
  'It has no code. It only instructs the model, whose calls need approval as always.',
]
const EFFECTS: Record<Effect, string> = {
  reads: 'reads files',
  writes: 'changes files',
  runs: 'runs programs',
  network: 'uses the network',
}

export function riskOf(facts: RiskFacts): Risk {
  const ofCode = [...ofTools(facts), ...ofHelpers(facts), ...ofDependencies(facts)]
  return gravest(ofCode, ofReplacing(facts))
}

export function riskOfSkills(skills: ReviewedSkill[]): Risk {
  const code = skills.flatMap(({ name, files }) =>
    files.filter(({ is_code }) => is_code).map((file) => ({ ...file, path: `${name}/${file.path}` })),
  )
  const scripts = code.filter(({ text }) => text !== null).map(({ path }) => path)
  const ofCode = ofHidden(code)
  if (scripts.length > 0)
    ofCode.push([
      'medium',
      `It has ${counted(scripts.length, 'script')}, which the model can run only by a command, with the usual approval: ${someOf(scripts)}.`,
    ])
  return gravest(
    ofCode,
    skills.flatMap(({ name, origin, replaces }) =>
      replaces ? ofReplacingOwn('skill', name, replaces.origin, origin) : [],
    ),
  )
}

/** The level is that of the gravest reason, and that reason comes first. */
function gravest(ofCode: Reason[], others: Reason[]): Risk {
  const reasons = [...(ofCode.length > 0 ? ofCode : [NO_CODE]), ...others].sort(
    ([a], [b]) => LEVELS.indexOf(a) - LEVELS.indexOf(b),
  )
  return { level: reasons[0]?.[0] ?? 'low', reasons: reasons.map(([, text]) => text) }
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
    reasons.push(['medium', `It has tools in another language, which Loom does not run: ${someOf(foreign)}.`])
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
  const reasons: Reason[] = []
  if (shown.length > 0)
    reasons.push(['medium', `It has more code, which a tool or a command can run: ${someOf(shown)}.`])
  reasons.push(...ofHidden(helpers))
  if (scripts.length === 0) return reasons
  const claimed = scripts.flatMap(({ effects }) => effects)
  const imported = helpers.filter(({ path }) => !OTHER_CODE.test(path))
  return [...reasons, ...imported.flatMap(({ path, text }) => beyondClaim(path, text ?? '', claimed))]
}

function ofHidden(code: PackageFile[]): Reason[] {
  const hidden = code.filter(({ text }) => text === null).map(({ path }) => path)
  if (hidden.length === 0) return []
  return [['high', `It has binaries, or code that is too large to show here: ${someOf(hidden)}.`]]
}

function ofDependencies({ dependencies }: RiskFacts): Reason[] {
  if (dependencies.length === 0) return []
  const count = counted(dependencies.length, 'dependency', 'dependencies')
  const names = someOf(dependencies.map(({ name }) => name))
  return [['medium', `It has ${count} (${names}), whose code is not shown here. No install script runs.`]]
}

function ofReplacing({ replaces, origin }: RiskFacts): Reason[] {
  if (!replaces) return []
  const { name, source, installed } = replaces
  if (source.kind === 'built-in') return [['medium', `It hides the built-in process "${name}".`]]
  return ofReplacingOwn('process', name, installed, origin)
}

function ofReplacingOwn(
  kind: string,
  name: string,
  installed: PackageOrigin | null,
  origin: PackageOrigin,
): Reason[] {
  if (!installed) return [['medium', `It replaces your own ${kind} "${name}", of which Loom keeps a copy.`]]
  if (placeOf(installed) === placeOf(origin)) return []
  return [['medium', `It replaces "${name}", which came from another source: ${placeOf(installed)}`]]
}

function placeOf({ source, subfolder }: PackageOrigin): string {
  return source.replace(/(\.git)?\/*$/, '') + (subfolder === null ? '' : `/${subfolder}`)
}
