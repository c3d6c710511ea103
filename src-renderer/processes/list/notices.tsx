import { NO_PROCESS } from '@shared/process-command'
import type { ReactNode } from 'react'
import { reviewTrust, useTrust } from '../../trust/store'
import { Button } from '../../ui/button'
import { showError } from '../../ui/errors'
import { Callout } from '../../ui/feedback'
import { activateProcess, useActiveProcess } from '../active'
import { openEditor } from '../store'

const IN_PROCESS_FOLDER = /^(loom-processes|\.loom[\\/]processes)[\\/]/

export function ActiveProblem(): ReactNode {
  const problem = useActiveProcess(({ active }) => active?.problem)
  if (!problem) return null
  const turnOff = (
    <Button onClick={() => activateProcess(NO_PROCESS).catch(showError)}>Work without a process</Button>
  )
  return (
    <Callout tone="bad" actions={turnOff}>
      {problem}
    </Callout>
  )
}

export function UntrustedProcesses(): ReactNode {
  const trust = useTrust((state) => state.trust)
  if (!trust || trust.state === 'trusted' || !trust.files.some(({ path }) => IN_PROCESS_FOLDER.test(path)))
    return null
  return (
    <Callout
      tone="warn"
      actions={<Button onClick={() => reviewTrust(trust.workspace).catch(showError)}>Review…</Button>}
    >
      This workspace has processes of its own. They are listed once you trust it.
    </Callout>
  )
}

export function UnsavedDrafts({ names }: { names: (string | null)[] }): ReactNode {
  if (names.length === 0) return null
  const actions = names.map((name) => (
    <Button key={name ?? ''} onClick={() => openEditor(name ?? undefined)}>
      Go on with {name ?? 'the new process'}
    </Button>
  ))
  return (
    <Callout tone="info" actions={actions}>
      The editor has text that you have not saved.
    </Callout>
  )
}
