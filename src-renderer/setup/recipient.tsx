import type { Recipient } from '@shared/setup'
import { Cloud, Laptop } from 'lucide-react'
import type { ReactNode } from 'react'

export function nameOf({ host, company }: NonNullable<Recipient>): string {
  return company ? `${company} (${host})` : host
}

export function RecipientNote({ recipient }: { recipient: Recipient }): ReactNode {
  return (
    <p className="recipient hint">
      {recipient ? <Cloud /> : <Laptop />}
      {recipient
        ? `Your messages and the content of your files go to ${nameOf(recipient)}.`
        : 'The content of your files stays on this computer.'}
    </p>
  )
}
