import { Rule, type RuleLevel, Verdict } from '@shared/permissions'
import { Plus } from 'lucide-react'
import { type ReactNode, type SubmitEvent, useState } from 'react'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { intoView } from '../ui/into-view'
import { Segmented } from '../ui/segmented'
import { useRequest } from '../ui/use-request'

export const VERDICTS = {
  allow: { label: 'Allow', tone: 'good' },
  ask: { label: 'Ask', tone: 'warn' },
  deny: { label: 'Deny', tone: 'bad' },
}

const VERDICT_OPTIONS = Verdict.options.map((id) => ({ id, label: VERDICTS[id].label }))

const EXAMPLES = [
  ['shell_execute(npm test*)', 'Commands that start so'],
  ['shell_execute(=make all)', 'Exactly this command'],
  ['edit_file(src/**)', 'Edits in a folder'],
  ['web_fetch(example.com)', 'Pages of one host'],
  ['web_search', 'Every call of a tool'],
]

export interface NewRule {
  level: RuleLevel
  verdict: Verdict
  rule: string
}

interface RuleFormProps {
  levels: { id: RuleLevel; label: string }[]
  onAdd(rule: NewRule): Promise<void>
}

export function RuleForm({ levels, onAdd }: RuleFormProps): ReactNode {
  const [text, setText] = useState('')
  const [verdict, setVerdict] = useState<Verdict>('allow')
  const [picked, setPicked] = useState<RuleLevel>('workspace')
  const level = levels.some(({ id }) => id === picked) ? picked : 'user'
  const { run, reset, pending, error } = useRequest<void>()

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    if (pending) return
    run(async () => {
      const { data: rule, error } = Rule.safeParse(text.trim())
      if (error) throw new Error(error.issues[0]?.message)
      await onAdd({ level, verdict, rule })
      setText((now) => (now === text ? '' : now))
    })
  }

  return (
    <form className="rule-form stack" aria-label="Add a rule" onSubmit={submit}>
      <div className="row">
        <Segmented label="Verdict" options={VERDICT_OPTIONS} value={verdict} onChange={setVerdict} />
        <Segmented label="Where it holds" options={levels} value={level} onChange={setPicked} />
      </div>
      <div className="row">
        <input
          className="input mono"
          aria-label="New rule"
          aria-invalid={error !== undefined}
          placeholder="tool(pattern)"
          autoComplete="off"
          spellCheck={false}
          value={text}
          onChange={(event) => {
            setText(event.target.value)
            reset()
          }}
        />
        <Button type="submit" icon={Plus} aria-disabled={pending}>
          Add rule
        </Button>
      </div>
      {error && (
        <div ref={intoView}>
          <Callout tone="bad">{error}</Callout>
        </div>
      )}
      <ul className="rule-examples hint" aria-label="Examples">
        {EXAMPLES.map(([rule, meaning]) => (
          <li key={rule}>
            <code>{rule}</code> {meaning}
          </li>
        ))}
      </ul>
    </form>
  )
}
