import type { AuditEntry } from '@shared/permission-operations'
import { ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { counted } from '@shared/words'
import { OutcomeMark } from '../conversation/outcome'
import { lookOf } from '../conversation/tools'
import { moment } from '../ui/format'
import { Revealed, RevealedFile } from '../ui/revealed'
import { argumentsOf } from './entries'

export function AuditRow({ entry }: { entry: AuditEntry }): ReactNode {
  const { at, turn, tool, summary, decided_by, outcome, changes, made_by } = entry
  const [isOpen, setOpen] = useState(false)
  const { icon: Icon } = lookOf(tool)
  return (
    <li className="audit-row">
      <button className="list-item" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span className="audit-when hint">
          <span>{moment(at)}</span> <span>Turn {turn}</span>
        </span>
        <Icon />
        <span className="grow">
          <span className="truncate">
            <Revealed text={summary} />
          </span>
          <span className="truncate hint">
            <Revealed
              text={[made_by, tool, decided_by.join(' · ') || 'No decision on record']
                .filter(Boolean)
                .join(' · ')}
            />
          </span>
        </span>
        {changes > 0 && <span className="badge">{counted(changes, 'change')}</span>}
        <span className="card-state row">
          <OutcomeMark outcome={outcome} />
        </span>
        <ChevronRight />
      </button>
      {isOpen && <Facts entry={entry} />}
    </li>
  )
}

function Facts({ entry }: { entry: AuditEntry }): ReactNode {
  const facts = [
    {
      name: 'Time',
      value: new Date(entry.at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'medium' }),
    },
    { name: 'Made by', value: entry.made_by },
    { name: 'Decision', value: entry.decided_by.join('\n') },
    { name: 'Problem', value: entry.problem },
  ]
  return (
    <dl className="audit-facts">
      {argumentsOf(entry.arguments).map(([name, value]) => (
        <Fact key={name} name={name} value={value} className="in-order mono" />
      ))}
      {facts.map(({ name, value }) => value && <Fact key={name} name={name} value={value} />)}
    </dl>
  )
}

function Fact({ name, value, className }: { name: string; value: string; className?: string }): ReactNode {
  return (
    <>
      <dt className={className}>
        <Revealed text={name} />
      </dt>
      <dd className={className}>
        <RevealedFile text={value} />
      </dd>
    </>
  )
}
