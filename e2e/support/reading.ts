import type { Locator } from 'playwright/test'
import type { Step } from '../model-server'
import type { LoomWindow } from './window'

/** A reply of Chat Completions that sends each text, and waits for each promise. */
export function inParts(...parts: (string | Promise<unknown>)[]): Step {
  const chunk = (delta: object, finish_reason: string | null = null) =>
    `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`
  const words = parts.map((part) => (typeof part === 'string' ? chunk({ content: part }) : part))
  return { raw: [...words, chunk({}, 'stop'), 'data: [DONE]\n\n'] }
}

export function paragraphs(name: string, length: number): string {
  return Array.from({ length }, (_, n) => `${name} ${n}.\n\n`).join('')
}

/** How far down the window something is, once it has stopped moving. */
export function restingTop(target: Locator): Promise<number> {
  return target.evaluate(async (element) => {
    let [top, stillFrames] = [NaN, 0]
    while (stillFrames < 6) {
      await new Promise(requestAnimationFrame)
      const now = Math.round(element.getBoundingClientRect().top)
      stillFrames = now === top ? stillFrames + 1 : 0
      top = now
    }
    return top
  })
}

/** The words under each mark of a highlight. One that is not where the user can see it reads "hidden". */
export function marked({ page }: LoomWindow, name: 'match' | 'present-match'): Promise<string[]> {
  return page.evaluate(
    (name) =>
      [...(CSS.highlights.get(name) ?? [])].map((mark) => {
        const range = new Range()
        range.setStart(mark.startContainer, mark.startOffset)
        range.setEnd(mark.endContainer, mark.endOffset)
        const { left, top } = range.getClientRects()[0] ?? new DOMRect()
        const isSeen = document.elementFromPoint(left + 2, top + 2)?.contains(mark.startContainer)
        return isSeen || name === 'match' ? range.toString() : 'hidden'
      }),
    name,
  )
}

export function copied({ app }: LoomWindow): Promise<string> {
  return app.evaluate(({ clipboard }) => clipboard.readText())
}
