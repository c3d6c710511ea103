import { join } from 'node:path'
import { BUILD, expect, type Loom } from '../loom'
import type { LoomWindow } from '../window'
import type { ThreadReport } from './report'

declare global {
  function surveyThreads(hurry: boolean): Promise<(ThreadReport | undefined)[]>
  function surveyPage(hurry: boolean): string[]
}

/** Opens the workspace in an app whose threads are watched. */
export async function launchProbed(loom: Loom, watched: 'timers' | 'blocks'): Promise<LoomWindow> {
  Object.assign(loom.env, { PROBE_FOR: watched, PROBE_APP: join(BUILD, 'main/desktop.js') })
  const window = await loom.electron([join(import.meta.dirname, 'main.mjs'), loom.workspace])
  await expect(window.composer).toBeVisible()
  if (watched === 'blocks') return window
  await window.page.addInitScript(watchPageTimers)
  await window.page.reload()
  await expect(window.composer).toBeVisible()
  return window
}

export function threadsOf({ app }: LoomWindow, hurry = false): Promise<(ThreadReport | undefined)[]> {
  return app.evaluate((_, isHurried) => surveyThreads(isHurried), hurry)
}

/**
 * The timers that are set in the main process, its workers and the page, and the page's running animations. With
 * `hurry`, those that fire once do so now. Only what repeats, or sets itself again, outlasts that.
 */
export async function timersOf(window: LoomWindow, hurry = false): Promise<string[]> {
  const inPage = await window.page.evaluate((isHurried) => surveyPage(isHurried), hurry)
  const inThreads = (await threadsOf(window, hurry)).flatMap((thread) =>
    thread ? thread.timers.map((timer) => `${thread.name}: ${timer}`) : 'A thread does not answer',
  )
  return [...inThreads, ...inPage.map((timer) => `page: ${timer}`)]
}

function watchPageTimers(): void {
  const pending = new Map<string, { where: string; fire?: () => void }>()
  const page = window as unknown as Record<string, (...args: unknown[]) => number>
  const kinds = [
    ['setTimeout', 'clearTimeout', 'timer'],
    ['setInterval', 'clearInterval', 'timer'],
    ['requestAnimationFrame', 'cancelAnimationFrame', 'frame'],
    ['requestIdleCallback', 'cancelIdleCallback', 'idle'],
  ] as const
  for (const [setName, clearName, kind] of kinds) {
    const [set, clear] = [page[setName]!, page[clearName]!]
    page[clearName] = (id) => (pending.delete(`${kind} ${Number(id)}`), clear(id))
    page[setName] = (callback, ...rest) => {
      const run = (...args: unknown[]): void => {
        if (setName !== 'setInterval') page[clearName]?.(id)
        ;(callback as (...args: unknown[]) => void)(...args)
      }
      const id = set(run, ...rest)
      const fire = setName === 'setTimeout' ? () => run(...rest.slice(1)) : undefined
      pending.set(`${kind} ${id}`, { where: String(new Error(`${setName} ${Number(rest[0])}`).stack), fire })
      return id
    }
  }
  globalThis.surveyPage = (hurry) => {
    const timers = [...pending]
    for (const [key, { fire }] of timers) if (hurry && pending.has(key)) fire?.()
    const moving = document.getAnimations().filter(({ playState }) => playState === 'running')
    const targets = moving.map(({ effect }) => (effect as KeyframeEffect).target?.outerHTML.slice(0, 120))
    return [...timers.map(([, { where }]) => where), ...targets.map((target) => `animation of ${target}`)]
  }
}
