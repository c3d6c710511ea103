import type { McpServer } from '@shared/mcp'
import type { ReactNode } from 'react'
import { call } from '../client/call'
import { reviewTrust } from '../trust/store'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { Callout, Loading } from '../ui/feedback'
import { Link } from '../ui/link'
import { useRequest } from '../ui/use-request'
import { useShortPath, useWorkspaces, workspaceInReach } from '../workspaces/store'
import { startServer } from './store'

/** Why a server offers no tools now, and what to do about it. */
export function NextStep({ server }: { server: McpServer }): ReactNode {
  const { name, state, problem = '' } = server
  const shortPath = useShortPath()
  switch (state) {
    case 'ready':
      return null
    case 'starting':
      return <Loading>Starting…</Loading>
    case 'untrusted':
      return <UntrustedNotice />
    case 'needs_login':
      return <SignIn server={server} />
    case 'off':
      return <Callout tone="info">The model is offered none of its tools. Switch it on to use them.</Callout>
    case 'idle':
      return (
        <Callout tone="info" actions={<Button onClick={() => startServer(name)}>Start now</Button>}>
          It starts with your next message. Start it now to see its tools.
        </Callout>
      )
    case 'failed':
      return (
        <Callout tone="bad" actions={<Button onClick={() => startServer(name, true)}>Try again</Button>}>
          {shortPath(problem)}
        </Callout>
      )
  }
}

export function UntrustedNotice(): ReactNode {
  const workspace = useWorkspaces(workspaceInReach)
  const review = workspace && (
    <Button onClick={() => reviewTrust(workspace).catch(showError)}>Review and trust…</Button>
  )
  return (
    <Callout tone="warn" actions={review}>
      A workspace’s own servers start only once you have seen what they run, and trusted the folder.
    </Callout>
  )
}

function SignIn({ server: { name, problem } }: { server: McpServer }): ReactNode {
  const { run, value: url, error, pending } = useRequest<string>()
  const signIn = (): void =>
    run(async () => {
      const page = await call('mcp.login', { name, workspace: workspaceInReach() })
      window.open(page.url, '_blank', 'noreferrer')
      return page.url
    })
  const button = (
    <Button look="primary" disabled={pending} onClick={signIn}>
      Sign in
    </Button>
  )
  return (
    <Callout tone={error ? 'bad' : 'warn'} actions={button}>
      <p>{error ?? problem}</p>
      {/* A browser may block a page that opens so long after the click. */}
      {url && !error && (
        <p>
          Go on in your browser. If nothing opened there, <Link href={url}>open the sign-in page</Link>.
        </p>
      )}
    </Callout>
  )
}
