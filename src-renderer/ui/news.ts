import { create } from 'zustand'

const SHOWN_MS = 8000

/** What has just been done, where the screen does not show it. The next piece of news takes its place. */
export const useNews = create<{ message: string | null }>(() => ({ message: null }))

let timer: number | undefined

export function showNews(message: string): void {
  clearTimeout(timer)
  timer = window.setTimeout(dismissNews, SHOWN_MS)
  useNews.setState({ message })
}

export function dismissNews(): void {
  useNews.setState({ message: null })
}
