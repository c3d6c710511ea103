import type { PackageReview } from '@shared/packages'
import type { ReactNode } from 'react'
import { Callout } from '../../ui/feedback'
import { RevealedPath } from '../../ui/revealed'
import { WHOSE } from '../words'

const SHOWN_CHANGES = 30
const SHORT_COMMIT = 10
const KINDS = { added: 'Adds', changed: 'Changes', removed: 'Removes' }

export function isSameAsInstalled({ changes }: Pick<PackageReview, 'changes'>): boolean {
  return changes?.length === 0
}

/** What the package takes the place of, and how it differs from that. */
export function Replaced({ review }: { review: PackageReview }): ReactNode {
  const { replaces, changes, definition, origin } = review
  if (!replaces) return null
  const { name, version, source, installed } = replaces
  const steps = [
    source.kind === 'user' && step('Version', version, definition.version),
    step('Commit', installed?.commit?.slice(0, SHORT_COMMIT), origin.commit?.slice(0, SHORT_COMMIT)),
  ]
  return (
    <Callout tone="info">
      <Changes
        name={name}
        whose={installed ? 'the installed' : WHOSE[source.kind]}
        steps={steps}
        changes={changes}
      />
    </Callout>
  )
}

interface ChangesProps extends Pick<PackageReview, 'changes'> {
  name: string
  whose: string
  steps?: (string | false)[]
}

export function Changes({ name, whose, steps = [], changes }: ChangesProps): ReactNode {
  if (isSameAsInstalled({ changes })) {
    return (
      <>
        <strong>Nothing changes.</strong> The {name} that you have is the same, file for file.
      </>
    )
  }
  const more = (changes?.length ?? 0) - SHOWN_CHANGES
  return (
    <>
      <strong>
        Takes the place of {whose} {name}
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
    </>
  )
}

function step(what: string, before = '', after = ''): string {
  return before === after ? '' : `${what} ${before || 'none'} → ${after || 'none'}`
}
