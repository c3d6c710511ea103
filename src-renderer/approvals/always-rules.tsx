import type { RuleLevel } from '@shared/permissions'
import type { ReactNode } from 'react'
import { LEVELS } from '../permissions/levels'
import { Revealed } from '../ui/revealed'
import { Segmented } from '../ui/segmented'
import { tabStopIfScrolling } from '../ui/tab-stop'

interface AlwaysRulesProps {
  rules: string[]
  hasEditedCommand: boolean
  level: RuleLevel
  onLevel(level: RuleLevel): void
}

/** What "Always allow" would store, and where. */
export function AlwaysRules({ rules, hasEditedCommand, level, onLevel }: AlwaysRulesProps): ReactNode {
  return (
    <div className="prompt-always row">
      <div ref={tabStopIfScrolling} className="hint">
        {hasEditedCommand ? (
          '“Always allow” stores your edited command exactly, and allows no other.'
        ) : (
          <>
            “Always allow” stores {rules.length > 1 ? `${rules.length} rules` : 'the rule'}
            <ul aria-label="Rules to store">
              {rules.map((rule) => (
                <li key={rule} className="in-order mono verbatim">
                  <Revealed text={rule} />
                </li>
              ))}
            </ul>
          </>
        )}
      </div>
      <Segmented label="Where “Always allow” holds" options={LEVELS} value={level} onChange={onLevel} />
    </div>
  )
}
