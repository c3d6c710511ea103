import type { JobInfo } from '@shared/jobs'
import { create } from 'zustand'
import { showPanel } from '../layout/store'
import { call, hasCode } from '../client/call'
import { forgetSession } from '../sessions/store'
import { showError } from '../ui/errors'

interface JobsState {
  sessionId: string | null
  jobs: JobInfo[]
}

export const useJobs = create<JobsState>(() => ({ sessionId: null, jobs: [] }))

let asked = 0
let shown = 0

export function showJobsOf(sessionId: string | null): void {
  useJobs.setState({ sessionId, jobs: [] })
  void loadJobs()
}

export async function loadJobs(): Promise<void> {
  const load = ++asked
  const { sessionId } = useJobs.getState()
  if (sessionId === null) return
  try {
    const { items } = await call('jobs.list', { session_id: sessionId })
    // Steady output may ask again before each answer comes, so an answer counts unless a newer one has.
    if (load < shown || sessionId !== useJobs.getState().sessionId) return
    shown = load
    const before = useJobs.getState().jobs
    useJobs.setState({ jobs: items })
    // It would otherwise wait unseen. Its status in the panel is announced.
    if (items.some(({ id, asks }) => asks && !before.find((job) => job.id === id)?.asks)) showPanel('work')
  } catch (error) {
    if (hasCode(error, 'not_found')) forgetSession(sessionId)
    else if (load === asked) showError(error)
  }
}

export async function stopJob(sessionId: string, id: string): Promise<void> {
  await call('jobs.stop', { session_id: sessionId, id })
  await loadJobs()
}
