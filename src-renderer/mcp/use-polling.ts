import { useEffect } from 'react'

const POLL_MS = 1000

/** Calls `load` at once, and again a while after each answer, for as long as the component is on screen. */
export function usePolling(load: () => Promise<void>): void {
  useEffect(() => {
    let timer: number | undefined
    let isOver = false
    async function poll(): Promise<void> {
      if (timer === undefined || !document.hidden) await load()
      if (!isOver) timer = window.setTimeout(poll, POLL_MS)
    }
    void poll()
    return () => {
      isOver = true
      clearTimeout(timer)
    }
  }, [load])
}
