import { messageOf } from '@shared/words'
import { type ReactNode, useCallback, useState } from 'react'
import { call } from '../client/call'
import { usePolling } from '../ui/use-polling'
import { workspaceInReach } from '../workspaces/store'

export function ServerLog({ name }: { name: string }): ReactNode {
  const [text, setText] = useState<string>()
  usePolling(
    useCallback(
      () =>
        call('mcp.log', { name, workspace: workspaceInReach() }).then(
          ({ lines }) => setText(lines.join('\n')),
          (error: unknown) => setText(`The log did not load: ${messageOf(error)}`),
        ),
      [name],
    ),
  )
  if (text === undefined) return null
  if (text === '') return <p className="hint">It has printed nothing.</p>
  return (
    <div className="mcp-log" role="log" aria-label="Log" tabIndex={0}>
      <pre className="verbatim">{text}</pre>
    </div>
  )
}
