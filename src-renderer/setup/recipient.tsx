import type { FoundModel, Recipient } from '@shared/setup'
import { Cloud, Laptop } from 'lucide-react'
import type { ReactNode } from 'react'

export function nameOf({ host, company }: NonNullable<Recipient>): string {
  return company ? `${company} (${host})` : host
}

/** Where a model runs, if not where its server does. */
export function elsewhere({ recipient }: FoundModel, ofServer: Recipient): Recipient {
  return recipient?.host === ofServer?.host ? null : recipient
}

interface RecipientNoteProps {
  recipient: Recipient
  /** Those listed under the note. Each that runs elsewhere is marked. */
  models?: FoundModel[]
}

export function RecipientNote({ recipient, models = [] }: RecipientNoteProps): ReactNode {
  const end = models.some((model) => elsewhere(model, recipient)) ? ', unless marked.' : '.'
  return (
    <p className="recipient hint">
      {recipient ? <Cloud /> : <Laptop />}
      {recipient
        ? `Your messages and the content of your files go to ${nameOf(recipient)}${end}`
        : `The content of your files stays on this computer${end}`}
    </p>
  )
}
