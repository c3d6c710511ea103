import type { RuleLevel } from '@shared/permissions'
import type { ReactNode } from 'react'
import { LEVELS } from '../permissions/levels'
import { Revealed } from '../ui/revealed'
import { Segmented } from '../ui/segmented'

interface AlwaysRulesProps {
  /** What they allow, in words. */
  always: string
  rules: string[]
  hasEditedCommand: boolean
  level: RuleLevel
  onLevel(level: RuleLevel): void
}

/** What "Always allow" would store, and where. */
export function AlwaysRules({
  always,
  rules,
  hasEditedCommand,
  level,
  onLevel,
}: AlwaysRulesProps): ReactNode {
  return (
    <div className="prompt-always row">
      <div className="hint">
        {hasEditedCommand ? (
          <p>“Always allow” stores your edited command exactly, and allows no other.</p>
        ) : (
          <>
            <p>
              “Always allow” stops asking about <Revealed text={always} />.
            </p>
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
