import { useEffect } from 'react'

/** Calls `load` at once, and again a while after each answer, for as long as the component is on screen. */
export function usePolling(load: () => Promise<void>, pauseMs = 1000): void {
  useEffect(() => {
    let timer: number | undefined
    let isOver = false
    async function poll(): Promise<void> {
      if (timer === undefined || !document.hidden) await load()
      if (!isOver) timer = window.setTimeout(poll, pauseMs)
    }
    void poll()
    return () => {
      isOver = true
      clearTimeout(timer)
    }
  }, [load, pauseMs])
}
