import { type ReactNode, useState } from 'react'
import { Segmented } from '../ui/segmented'
import { PasteForm } from './paste-form'
import { ServerForm } from './server-form'

const WAYS = [
  { id: 'paste', label: 'Paste JSON' },
  { id: 'form', label: 'Fill in a form' },
] as const

/** Both stay mounted, so that a look at the other way loses nothing that was typed. */
export function AddServer(): ReactNode {
  const [way, setWay] = useState<'paste' | 'form'>('paste')
  return (
    <div className="settings-page mcp-add">
      <div className="row">
        <h3 className="grow">Add a server</h3>
        <Segmented label="How" options={WAYS} value={way} onChange={setWay} />
      </div>
      <div hidden={way !== 'paste'}>
        <PasteForm />
      </div>
      <div hidden={way !== 'form'}>
        <ServerForm />
      </div>
    </div>
  )
}
