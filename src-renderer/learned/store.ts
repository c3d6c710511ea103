import { learnedInWords } from '@shared/lessons'
import { create } from 'zustand'
import { showNews } from '../ui/news'

/** Goes up whenever something is learned, so that an open screen lists it. */
export const useLearned = create<{ revision: number }>(() => ({ revision: 0 }))

export function announceLessons(texts: string[]): void {
  useLearned.setState(({ revision }) => ({ revision: revision + 1 }))
  showNews(learnedInWords(...texts))
}
