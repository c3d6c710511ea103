import { isBroken, type ProcessSummary } from '@shared/processes'
import { CircleAlert, CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { StatusBadge } from '../ui/look'
import { useActiveProcess } from './active'

/** One that is active by its path may share its name with one of the list. */
export function useIsActive({ name, source }: ProcessSummary): boolean {
  return useActiveProcess(({ active }) =>
    active?.source
      ? active.name === name && active.source.file === source.file
      : active?.name === (source.kind === 'path' ? source.file : name),
  )
}

export function Marks({ process }: { process: ProcessSummary }): ReactNode {
  const isActive = useIsActive(process)
  return (
    <>
      {isActive && <StatusBadge look={{ icon: CircleCheck, label: 'Active', tone: 'good' }} />}
      {isBroken(process) && <StatusBadge look={{ icon: CircleAlert, label: 'Has errors', tone: 'bad' }} />}
    </>
  )
}
