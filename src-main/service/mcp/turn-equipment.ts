import type { ReplyHost } from '../../agent/context/next-reply'
import type { Loop } from '../../agent/loop'
import type { Engine } from '../engine'
import { listRules } from '../permissions/rule-book'
import type { Prompts } from '../prompts'
import type { CallScope } from '../turns/call-host'
import { ruleNews, type ServerNews } from './turn-news'

/** What each piece of work has been told. A turn's or a task's children have its prompts in common. */
const told = new WeakMap<Prompts, Set<string>>()

/** Connects a turn's loop to its MCP servers, and tells the user once of what they lack. */
export function createEquipment(
  engine: Engine,
  { bound, prompts, assignment, signal, session, ledger, setup }: CallScope,
  { transcript }: ReplyHost,
): Pick<Loop, 'equip' | 'dropRefused'> {
  const leads = told.get(assignment?.parent.prompts ?? prompts) ?? new Set()
  for (const each of [prompts, assignment?.parent.prompts ?? prompts]) told.set(each, leads)

  async function tell({ lead, detail }: ServerNews): Promise<void> {
    if (leads.has(lead)) return
    leads.add(lead)
    // A script that resumes a session has not seen its history.
    const said = engine.interactive ? transcript.history : []
    if (!said.some((body) => body.role === 'notice' && body.text.startsWith(lead)))
      await transcript.append({ role: 'notice', text: `${lead} ${detail}`.trim(), warning: true })
  }

  let hasReadRules = false
  async function newsOfRules(): Promise<ServerNews[]> {
    if (hasReadRules || bound.servers.linked.length === 0) return []
    hasReadRules = true
    const rules = await listRules(engine, await setup(), {
      workspace: session.workspace,
      session_id: ledger.session_id,
    })
    const limits = rules.flatMap(({ verdict, rule }) => (verdict === 'allow' ? [] : rule))
    return ruleNews([...limits, ...(bound.runtime?.tools.excluded ?? [])], bound.servers.linked)
  }

  return {
    async equip() {
      await bound.connect().catch((error: unknown) => {
        signal.throwIfAborted()
        throw error
      })
      for (const news of [...bound.servers.news, ...(await newsOfRules())]) await tell(news)
      bound.requireServed()
    },
    async dropRefused(refusal, model) {
      await tell({ lead: bound.servers.refuse(refusal, model.name), detail: '' })
      bound.suit(model)
    },
  }
}
