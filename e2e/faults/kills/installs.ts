import { existsSync, mkdirSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { JOURNAL } from '../../../src-main/locks/package-swap'
import { ORIGIN_FILE } from '../../../src-main/processes/install/origin'
import { repository, serve } from '../../../src-main/processes/install/testing/sources'
import type { Driver } from '../../../src-main/service/testing/driver'
import { definition } from '../../../src-main/service/testing/install-bench'
import { tempFolder } from '../../../src-main/testing/temp'
import { gate } from '../../model-server/gate'
import type { Way } from './aftermath'
import { changeIn } from './aim'
import { digestOf, numbered, type Scene, setScene, type Tree } from './scene'
import { untouched } from './turns'
import { Victim } from './victim'

function packageFiles(version: string): Record<string, string> {
  return { 'process.yaml': definition(version), ...numbered(80, (n) => `notes/${n}.txt`, version) }
}

async function install({ service }: Driver, source: string): Promise<void> {
  await service.call('packages.install', { id: (await service.call('packages.review', { source })).id })
}

function installing(scene: Scene, source: string): Victim {
  return Victim.doing(scene, ['install', source, '--yes'], async (post) => {
    const { id } = await post('/package-reviews', { source })
    await post(`/package-reviews/${String(id)}/accept`, {})
  })
}

function installedIn({ home }: Scene): Tree | undefined {
  const folder = join(home, 'processes/quotes')
  if (!existsSync(folder)) return undefined
  const { [ORIGIN_FILE]: origin, ...tree } = digestOf(folder)
  expect(origin).toBeDefined()
  return tree
}

/** A kill while the package is copied, or in the few renames that put it in place. */
export function installation(from: 'folder' | 'repository', isUpgrade: boolean): Way {
  return async (draw) => {
    const earlier = tempFolder(packageFiles('1'))
    const scene = await setScene(draw, {}, async (loom) => isUpgrade && install(loom, earlier))
    const same = untouched(scene)
    const folder = tempFolder(packageFiles('2'))
    const source = from === 'folder' ? folder : `file://${repository(packageFiles('2'))}`
    const [before, after] = [installedIn(scene), digestOf(folder)]
    const [shelf, staging] = [join(scene.home, 'processes'), join(scene.home, 'packages/staging')]
    for (const each of [shelf, staging]) mkdirSync(each, { recursive: true })

    const [event, spanMs] =
      draw.event < 0.5
        ? [changeIn([shelf], new RegExp(`^${JOURNAL}$`)), 1.5]
        : [changeIn([staging]), from === 'folder' ? 120 : 250]
    const victim = await installing(scene, source).kill(event, draw.delay * spanMs)
    expect([undefined, before, after], 'a package is whole').toContainEqual(installedIn(scene))
    return {
      ...{ ...same, victim, isInside: !victim.isDone && readdirSync(staging).length > 0 },
      async check(loom) {
        const { items } = await loom.service.call('processes.list', {})
        expect(victim.isDone ? [after] : [before, after]).toContainEqual(installedIn(scene))
        expect(items.some(({ name }) => name === 'quotes')).toBe(installedIn(scene) !== undefined)
        await install(loom, source)
        expect(installedIn(scene)).toEqual(after)
        await expect.poll(() => readdirSync(staging)).toEqual([])
        expect(readdirSync(shelf)).toEqual(['quotes'])
      },
    }
  }
}

/** Git waits for a server that never answers. */
export const stalledFetch: Way = async (draw) => {
  const scene = await setScene(draw)
  const same = untouched(scene)
  const asked = gate()
  const { url } = await serve(asked.open)
  const victim = await installing(scene, `${url}/quotes.git`).kill(asked.held, draw.delay * 20)
  expect(installedIn(scene)).toBeUndefined()
  return { ...same, victim, isInside: !victim.isDone }
}
