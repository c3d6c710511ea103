import type { JSHandle, Page } from 'playwright/test'

/*
 * Both times start at the input event's own stamp, so they include its wait for the page. They end in the first task
 * after the frame that shows the result, when the page has painted it.
 */

/** From now on, notes the time from each key press to its paint. */
export function watchKeys(page: Page): Promise<JSHandle<number[]>> {
  return page.evaluateHandle(() => {
    const times: number[] = []
    let pressedAt = 0
    addEventListener('keydown', ({ timeStamp }) => (pressedAt = timeStamp), true)
    addEventListener('input', () => {
      const since = pressedAt
      const painted = new MessageChannel()
      painted.port1.onmessage = () => times.push(performance.now() - since)
      requestAnimationFrame(() => painted.port2.postMessage(null))
    })
    return times
  })
}

/** The time from the next click until a formatted reply with these words is painted. */
export function watchOpening(page: Page, words: string): Promise<JSHandle<{ time: Promise<number> }>> {
  return page.evaluateHandle((words) => {
    const time = new Promise<number>((resolve) => {
      function look(since: number): void {
        const replies = [...document.querySelectorAll('.reply:has(strong)')]
        if (!replies.at(-1)?.textContent.includes(words)) return void requestAnimationFrame(() => look(since))
        const painted = new MessageChannel()
        painted.port1.onmessage = () => resolve(performance.now() - since)
        painted.port2.postMessage(null)
      }
      addEventListener('click', ({ timeStamp }) => requestAnimationFrame(() => look(timeStamp)), {
        once: true,
        capture: true,
      })
    })
    return { time }
  }, words)
}
