import { learnedInWords } from '@shared/lessons'
import { create } from 'zustand'
import { useTasks } from '../tasks/store'
import { showNews } from '../ui/news'

interface LearnedState {
  /** Goes up whenever something is learned, so that an open screen lists it. */
  revision: number
  /** By the task's id. */
  ofTasks: Record<string, string[]>
}

export const useLearned = create<LearnedState>(() => ({ revision: 0, ofTasks: {} }))

/** A task learns while the user does something else, so its lessons wait on its own screen. */
export function announceLessons(sessionId: string, texts: string[]): void {
  const { revision, ofTasks } = useLearned.getState()
  useLearned.setState({ revision: revision + 1 })
  if (!useTasks.getState().tasks.some(({ id }) => id === sessionId)) return showNews(learnedInWords(...texts))
  useLearned.setState({ ofTasks: { ...ofTasks, [sessionId]: [...(ofTasks[sessionId] ?? []), ...texts] } })
}
