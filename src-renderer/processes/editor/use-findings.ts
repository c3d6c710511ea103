import type { Finding } from '@shared/processes'
import { useEffect } from 'react'
import { call } from '../../client/call'
import { useRequest } from '../../ui/use-request'
import { workspaceInReach } from '../../workspaces/store'

const TYPING_PAUSE_MS = 250

interface Checked {
  /** Of the latest text that was checked. Undefined until the first answer. */
  findings: Finding[] | undefined
  isCurrent: boolean
  error: string | undefined
}

/** `process` is the one that the text is of, whose bundled tools count as there. */
export function useFindings(text: string, process: string | null): Checked {
  const { run, value, error } = useRequest<{ text: string; findings: Finding[] }>()
  useEffect(() => {
    async function check(): Promise<{ text: string; findings: Finding[] }> {
      const input = { text, process: process ?? undefined, workspace: workspaceInReach() }
      return { text, findings: (await call('authoring.check', input)).findings }
    }
    const timer = setTimeout(() => run(check), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [run, text, process])
  return { findings: value?.findings, isCurrent: value?.text === text, error }
}
