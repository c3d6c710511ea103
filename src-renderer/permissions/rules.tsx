import { allItems } from '@shared/page'
import type { RuleEntry } from '@shared/permissions'
import { Lock, Trash2 } from 'lucide-react'
import { type ReactNode, useCallback, useRef } from 'react'
import { call } from '../client/call'
import { useSessions } from '../sessions/store'
import { loadSettings, useSettings } from '../settings/store'
import { useTasks } from '../tasks/store'
import { IconButton } from '../ui/button'
import { showError } from '../ui/errors'
import { Failed, Loading } from '../ui/feedback'
import { Revealed } from '../ui/revealed'
import { useLoaded } from '../ui/use-loaded'
import { useWorkspaces, workspaceInReach } from '../workspaces/store'
import { LEVELS } from './levels'
import { type NewRule, RuleForm, VERDICTS } from './rule-form'
import './permissions.css'

const SOURCES = {
  config: 'Your config',
  workspace_config: '.loom/config.yaml',
  saved: 'Saved by Loom',
  flag: 'Command line',
}

/** The rules that hold for the open workspace and session. */
export function Rules(): ReactNode {
  const workspace = useWorkspaces(workspaceInReach)
  // A delegated task goes by the rules of its conversation.
  const ofTask = useTasks(({ view }) => view?.conversation_id ?? view?.id)
  const session_id = useSessions(({ openId }) => openId ?? ofTask)
  // Whatever can change the rules, such as trusting the workspace, loads the settings anew.
  const revision = useSettings(({ settings }) => settings)
  const list = useRef<HTMLDivElement>(null)
  const load = useCallback(
    () => allItems((page) => call('rules.list', { workspace, session_id, ...page })),
    [workspace, session_id],
  )
  const { value: rules, error, reload } = useLoaded(load, revision)

  async function add(rule: NewRule): Promise<void> {
    await call('rules.add', { workspace, session_id, ...rule })
    await loadSettings()
  }

  function remove(id: string): void {
    // The button is about to go.
    list.current?.focus({ preventScroll: true })
    call('rules.remove', { id }).finally(loadSettings).catch(showError)
  }

  const inReach = { session: session_id !== undefined, workspace: workspace !== undefined, user: true }
  const levels = LEVELS.filter(({ id }) => inReach[id])
  return (
    <>
      <div ref={list} className="rule-levels stack" tabIndex={-1}>
        {error && <Failed title="The rules did not load" error={error} retry={reload} />}
        {!rules && !error && <Loading>Loading…</Loading>}
        {rules?.length === 0 && (
          <p className="hint">No rules yet. Add one here, or with “Always allow” in an approval.</p>
        )}
        {LEVELS.map(({ id, label }) => (
          <Level
            key={id}
            label={label}
            rules={rules?.filter(({ level }) => level === id) ?? []}
            onRemove={remove}
          />
        ))}
      </div>
      <RuleForm levels={levels} onAdd={add} />
    </>
  )
}

function Level({
  label,
  rules,
  onRemove,
}: {
  label: string
  rules: RuleEntry[]
  onRemove(id: string): void
}): ReactNode {
  if (rules.length === 0) return null
  return (
    <div>
      <h4 className="section-label">{label}</h4>
      <ul className="boxed-list" aria-label={label}>
        {rules.map(({ id, verdict, rule, source, removable }) => (
          <li key={id} className="row">
            <span className={`badge ${VERDICTS[verdict].tone}`}>{VERDICTS[verdict].label}</span>
            <span className="grow in-order mono verbatim">
              <Revealed text={rule} />
            </span>
            <span className="hint">{SOURCES[source]}</span>
            {removable ? (
              <IconButton icon={Trash2} label={`Remove ${rule}`} onClick={() => onRemove(id)} />
            ) : (
              <span className="rule-lock hint" title="It can only be removed where it was written">
                <Lock />
              </span>
            )}
          </li>
        ))}
      </ul>
    </div>
  )
}
