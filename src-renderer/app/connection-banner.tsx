import { Unplug } from 'lucide-react'
import type { ReactNode } from 'react'
import { useConnection } from '../client/connection'
import { useLaunch } from './start'

const ADVICE = {
  lost:
    'Connection lost. If Loom has stopped, start it again and open the address that it prints. ' +
    'Copy any unsent text first, as it does not follow to another port.',
  refused: 'Loom has a new token. Paste the address that it printed into this tab. Your unsent text stays.',
}

export function ConnectionBanner(): ReactNode {
  const connection = useConnection()
  const isReady = useLaunch(({ status }) => status === 'ready')
  if (connection !== 'lost' && !(connection === 'refused' && isReady)) return null
  return (
    <p className="connection-lost row" role="alert">
      <Unplug className="warn" />
      {ADVICE[connection]}
    </p>
  )
}
