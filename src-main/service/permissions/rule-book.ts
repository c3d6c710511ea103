import { createHash } from 'node:crypto'
import { type RuleEntry, type RuleLevel, Verdict } from '@shared/permissions'
import { editRules } from '../../config/edit-config'
import { LoomError } from '../../errors'
import type { Rules } from '../../policy/policy'
import type { RuleOwner } from '../../store/rules'
import type { WorkspaceConfig } from '../configs'
import type { Engine } from '../engine'

/** Every rule that holds for a session in its workspace, the narrowest level first. */
export async function listRules(
  { store, rules: flags }: Engine,
  { config, ownRules }: WorkspaceConfig,
  scope: RuleOwner,
): Promise<RuleEntry[]> {
  const saved = (await store.rules.of(scope)).map(({ id, session_id, verdict, rule }): RuleEntry => {
    const level = session_id === null ? 'workspace' : 'session'
    return { id: String(id), verdict, rule, level, source: 'saved', removable: true }
  })
  return [
    ...entriesOf(flags, 'session', 'flag'),
    ...saved,
    ...entriesOf(ownRules, 'workspace', 'workspace_config'),
    ...entriesOf(config.permissions, 'user', 'config'),
  ]
}

export async function addRules(
  { home, store, configs }: Engine,
  { workspace, session_id }: RuleOwner,
  level: RuleLevel,
  verdict: Verdict,
  rules: readonly string[],
): Promise<void> {
  if (level === 'user') {
    await editRules(home, verdict, (earlier) => [...earlier, ...rules])
    return configs.changed()
  }
  const owner = level === 'session' ? { workspace: null, session_id } : { workspace, session_id: null }
  if ((owner.workspace ?? owner.session_id) === null) {
    throw new LoomError('invalid_input', `A rule for one ${level} needs that ${level}. Name it.`)
  }
  await store.rules.add(owner, verdict, rules)
}

export async function removeRule({ home, store, configs }: Engine, id: string): Promise<void> {
  if (/^\d{1,15}$/.test(id) && (await store.rules.remove(Number(id)))) return
  const { config } = await configs.load()
  const entry = entriesOf(config.permissions, 'user', 'config').find((each) => each.id === id)
  if (!entry) {
    const ways = "One in a workspace's config is removed in that file, and one from a flag ends with its run."
    throw new LoomError('not_found', `There is no rule "${id}" to remove. ${ways}`)
  }
  await editRules(home, entry.verdict, (rules) => rules.filter((rule) => rule !== entry.rule))
  configs.changed()
}

function entriesOf(rules: Partial<Rules>, level: RuleLevel, source: RuleEntry['source']): RuleEntry[] {
  return Verdict.options.toReversed().flatMap((verdict) =>
    [...new Set(rules[verdict])].map((rule) => {
      const hash = createHash('sha256').update(`${verdict} ${rule}`).digest('hex').slice(0, 10)
      return { id: `${source}-${hash}`, verdict, rule, level, source, removable: source === 'config' }
    }),
  )
}
