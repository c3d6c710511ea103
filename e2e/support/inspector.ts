import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import type axe from 'axe-core'
import { expect, type Page } from 'playwright/test'

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8')
const GALLERY = process.env.LOOM_GALLERY
const SMALL = { width: 900, height: 600 }
const LARGE = { width: 1600, height: 1000 }
const THEMES = ['light', 'dark'] as const

/**
 * Holds what is on screen to axe and to the window's edges, in both themes. With LOOM_GALLERY it does so at both
 * sizes, and leaves a picture of each in that folder.
 */
export async function inspect(page: Page, name: string): Promise<void> {
  const before = page.viewportSize()
  for (const size of GALLERY ? [SMALL, LARGE] : [before]) {
    if (GALLERY && size) await page.setViewportSize(size)
    for (const colorScheme of THEMES) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
      await settled(page)
      const label = [name, colorScheme, size?.width].join('-')
      if (GALLERY) await page.screenshot({ path: join(GALLERY, `${label}.png`) })
      // Only the colours differ in the second theme.
      expect.soft(await faults(page, colorScheme === 'dark'), label).toEqual([])
    }
  }
  if (GALLERY && before) await page.setViewportSize(before)
}

function settled(page: Page): Promise<void> {
  return page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame)
    const ending = document
      .getAnimations()
      .filter(({ effect }) => effect?.getTiming().iterations !== Infinity)
    await Promise.allSettled([document.fonts.ready, ...ending.map(({ finished }) => finished)])
  })
}

async function faults(page: Page, onlyColours: boolean): Promise<string[]> {
  // The page's content policy allows no script tag.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(`${AXE};0`)
  return page.evaluate(async (onlyContrast) => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
      resultTypes: ['violations'],
      preload: false,
      ...(onlyContrast && { runOnly: ['color-contrast', 'link-in-text-block'] }),
    })
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
    const { scrollWidth, scrollHeight } = document.documentElement
    return [
      ...serious.flatMap(({ id, nodes }) =>
        nodes.slice(0, 4).map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
      ),
      ...(scrollWidth > innerWidth || scrollHeight > innerHeight
        ? ['The page is larger than the window']
        : []),
    ]
  }, onlyColours)
}
