import type { PackageReview } from '@shared/packages'
import type { ReactNode } from 'react'
import { Callout } from '../../ui/feedback'
import { RevealedPath } from '../../ui/revealed'
import { WHOSE } from '../words'

const SHOWN_CHANGES = 30
const SHORT_COMMIT = 10
const KINDS = { added: 'Adds', changed: 'Changes', removed: 'Removes' }

export function isSameAsInstalled({ changes }: PackageReview): boolean {
  return changes?.length === 0
}

/** What the package takes the place of, and how it differs from that. */
export function Replaced({ review }: { review: PackageReview }): ReactNode {
  const { replaces, changes, definition, origin } = review
  if (!replaces) return null
  const { name, version, source, installed } = replaces
  if (isSameAsInstalled(review)) {
    return (
      <Callout tone="info">
        <strong>Nothing changes.</strong> The {name} that you have is the same, file for file.
      </Callout>
    )
  }
  const steps = [
    source.kind === 'user' && step('Version', version, definition.version),
    step('Commit', installed?.commit?.slice(0, SHORT_COMMIT), origin.commit?.slice(0, SHORT_COMMIT)),
  ]
  const more = (changes?.length ?? 0) - SHOWN_CHANGES
  return (
    <Callout tone="info">
      <strong>
        Takes the place of {installed ? 'the installed' : WHOSE[source.kind]} {name}
      </strong>
      <ul aria-label="What changes">
        {steps.map((text) => text && <li key={text}>{text}</li>)}
        {changes?.slice(0, SHOWN_CHANGES).map(({ path, kind }) => (
          <li key={path}>
            {KINDS[kind]}{' '}
            <code>
              <RevealedPath path={path} />
            </code>
          </li>
        ))}
        {more > 0 && <li>And {more} more</li>}
      </ul>
    </Callout>
  )
}

function step(what: string, before = '', after = ''): string {
  return before === after ? '' : `${what} ${before || 'none'} → ${after || 'none'}`
}
