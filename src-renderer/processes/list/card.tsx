import { isBroken, type ProcessSummary } from '@shared/processes'
import { counted } from '@shared/words'
import { type ReactNode, useId } from 'react'
import { Marks } from '../marks'
import { openProcesses } from '../store'
import { kindOf, tally } from '../words'
import '../../ui/whole-button.css'

const SHOWN_TAGS = 4

export function Card({ process }: { process: ProcessSummary }): ReactNode {
  const { name, description, tags, phases, version, findings } = process
  const id = useId()
  const facts = [
    kindOf(process),
    version && `v${version.replace(/^v/, '')}`,
    phases > 0 && counted(phases, 'phase'),
    tally(findings),
  ]
  return (
    <li className="process-card has-whole-button">
      <span className="row">
        <button
          className="whole-button grow truncate"
          title={name}
          aria-describedby={id}
          onClick={() => openProcesses(name)}
        >
          <strong>{name}</strong>
        </button>
        <Marks process={process} />
      </span>
      <span id={id} className="card-description soft" dir="auto">
        {isBroken(process) ? 'It cannot be used yet. Open it to see what is wrong.' : description}
      </span>
      <span className="tags">
        {tags.slice(0, SHOWN_TAGS).map((tag, index) => (
          <span key={index} className="badge truncate">
            {tag}
          </span>
        ))}
      </span>
      <span className="hint truncate">{facts.filter(Boolean).join(' · ')}</span>
    </li>
  )
}
