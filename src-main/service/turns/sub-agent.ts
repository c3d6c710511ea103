import role from '../../agent/prompts/sub-agent.md?raw'
import { whyUnfinished } from '../../agent/unfinished'
import { underCall } from '../../store/ledger'
import type { HelperReport } from '../../tools/tool'
import { cutLine, flatten } from '../../workspace/lines'
import { shortList } from '../../workspace/markdown-text'
import type { Engine } from '../engine'
import { type Caller, OUTCOMES } from '../work'
import type { Turns } from './turns'

const READ_ONLY = 'You can read and search, and cannot change anything.'

/** One turn in a fresh session, under the caller's permissions and in its changelog. */
export async function runSubAgent(
  engine: Engine,
  turns: Turns,
  { session: above, callId, parent, ...caller }: Caller,
  { prompt, readOnly }: { prompt: string; readOnly: boolean },
): Promise<HelperReport> {
  const { store, hub } = engine
  const { workspace, model, thinking } = above
  const { config } = await engine.configs.load(workspace)
  const ledger = underCall(caller.ledger, callId)
  const title = cutLine(flatten(prompt), 60)
  const permission_mode = readOnly ? 'read-only' : (await parent.authority()).mode
  const session = await store.sessions.createChild(
    workspace,
    { model, thinking, permission_mode },
    { kind: 'agent', title, ledger, parent: { id: above.id, call_id: callId, subtask: null } },
  )
  hub.announce(session)

  const { status, text, error, messages } = await turns
    .runChild(session, prompt, {
      parent,
      ledger,
      readOnly,
      role: readOnly ? `${role}${READ_ONLY}` : role,
      label: `${caller.label ? `${caller.label}, sub-agent` : 'Sub-agent'}: ${title}`,
      maxSteps: config.tasks.subtask_steps,
    })
    .finally(() => engine.jobs.endSession(session.id))

  const files = shortList(await store.tasks.files(ledger), ({ path, kind }) => `${path} (${kind})`)
  const failure = error?.message ?? (status === 'completed' ? whyUnfinished(messages) : undefined)
  const lines = [
    status === 'interrupted' && '[The sub-agent was stopped before it was done.]',
    failure && `[The sub-agent failed. ${failure}]`,
    text.trim() || (status === 'completed' && '[The sub-agent gave no report.]'),
    files.length > 0 && `It changed these files:\n\n${files.join('\n')}`,
  ]
  return { outcome: failure ? 'error' : OUTCOMES[status], text: lines.filter(Boolean).join('\n\n') }
}
