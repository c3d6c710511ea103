import type { permissionOperations } from '@shared/permission-operations'
import { shareOf } from '../../changelog/share'
import { LoomError } from '../../errors'
import { pageOfList } from '../../store/paging'
import type { RuleOwner } from '../../store/rules'
import type { Engine } from '../engine'
import { existingFolder, workspaceFilter } from '../folders'
import { addRules, listRules, removeRule } from '../permissions/rule-book'
import { sandboxStatus } from '../permissions/session-policy'
import { toolWarnings } from '../permissions/tool-warnings'
import type { Handlers } from './handlers'

export function permissionHandlers(engine: Engine): Pick<Handlers, keyof typeof permissionOperations> {
  const { store, configs, processes } = engine

  async function scopeOf(given: { workspace?: string; session_id?: string }): Promise<RuleOwner> {
    if (given.session_id === undefined)
      return { workspace: (await workspaceFilter(given.workspace)) ?? null, session_id: null }
    // A family shares the rules of the session at its top.
    const [top] = await store.changes.family(given.session_id)
    return { workspace: top.workspace, session_id: top.id }
  }

  return {
    async 'rules.list'({ limit, cursor, ...given }) {
      const scope = await scopeOf(given)
      const entries = await listRules(engine, await configs.load(scope.workspace ?? undefined), scope)
      return pageOfList(entries, { limit, cursor })
    },

    async 'rules.add'({ level, verdict, rule, ...given }) {
      const scope = await scopeOf(given)
      const [warning] = await toolWarnings([rule], undefined, () =>
        processes.list(scope.workspace ?? undefined),
      )
      if (warning) throw new LoomError('invalid_input', warning)
      await addRules(engine, scope, level, verdict, [rule])
      return {}
    },

    'rules.remove': ({ id }) => removeRule(engine, id).then(() => ({})),
    'grants.list': (query) => store.rules.grants(query),
    'grants.remove': ({ id }) => store.rules.remove(id).then(() => ({})),

    'trust.get': async ({ workspace }) => configs.review(await workspaceFilter(workspace)),

    async 'trust.accept'({ workspace, digest }) {
      const folder = await existingFolder(workspace)
      await configs.accept(folder, digest)
      return configs.review(folder)
    },

    async 'trust.revoke'({ workspace }) {
      const folder = await workspaceFilter(workspace)
      const { offer, serversTrusted } = await configs.load(folder)
      await configs.revoke(folder)
      if (serversTrusted) await Promise.all(offer.servers.map(({ name }) => engine.mcp.stop(name, folder)))
      return configs.review(folder)
    },

    'sandbox.status': async ({ workspace }) =>
      sandboxStatus(engine, (await configs.load(await workspaceFilter(workspace))).config),

    async 'audit.list'({ session_id: id, ...query }) {
      const share = await shareOf(store, id)
      const page = await store.audit.list(id, query)
      const items = page.items.map((entry) => {
        const { turn, ...origin } = share.originOf(entry)
        // Of a session's own calls, the changelog knows the turn only where they had effects.
        return { ...entry, ...origin, ...(origin.made_by !== undefined && { turn }) }
      })
      return { ...page, items }
    },
  }
}
