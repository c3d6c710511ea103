import { Lightbulb, SquareTerminal } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '@shared/words'
import { useJobs } from '../jobs/store'
import { useLearned } from '../learned/store'
import { openSettings } from '../settings/store'

export function RunningJobs({ onShow }: { onShow(): void }): ReactNode {
  const running = useJobs(({ jobs }) => jobs.filter(({ state }) => state === 'running').length)
  if (running === 0) return null
  return (
    <button className="dock-line row hint" onClick={onShow}>
      <SquareTerminal />
      {counted(running, 'background command is', 'background commands are')} running. Show…
    </button>
  )
}

export function TaskLessons({ taskId }: { taskId: string }): ReactNode {
  const texts = useLearned(({ ofTasks }) => ofTasks[taskId])
  if (!texts) return null
  return (
    <button
      className="dock-line row hint"
      title={texts.join('\n')}
      onClick={() => openSettings({ type: 'learned' })}
    >
      <Lightbulb />
      <span className="truncate">Learned for later sessions: {texts.join(' ')}</span>
    </button>
  )
}
