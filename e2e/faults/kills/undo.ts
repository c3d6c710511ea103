import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { call } from '../../../src-main/service/testing/fixture'
import type { Way } from './aftermath'
import { until } from './aim'
import { digestOf, numbered, setScene, type Tree } from './scene'
import { hasPendingWrite } from './turns'
import { Victim } from './victim'

const FILES = 96
const pathOf = (n: number): string => `${n % 8}/${n}`

/** Moves, new content, modes, a link in place of a folder, and a folder in place of a file. */
const COMMAND = [
  'chmod 700 src/*; mv src moved; chmod +x run; mv real aside; ln -s aside real',
  'for each in text/*; do echo more >> $each; done; rm plain; mkdir plain; echo in > plain/x',
].join('; ')

export function reversal(direction: 'undo' | 'redo'): Way {
  return async (draw) => {
    const files = {
      ...numbered(FILES, (n) => `src/${pathOf(n)}`),
      ...numbered(8, (n) => `text/${n}`, 'line\n'.repeat(40_000)),
      ...{ run: '', plain: 'plain', 'real/x': 'x' },
    }
    let last: Tree = {}
    const scene = await setScene(draw, { files, permissions: { sandbox: 'off' } }, async (loom) => {
      await loom.turn([call.shell(COMMAND)])
      last = digestOf(loom.fixture.workspace)
      if (direction === 'redo') await loom.undo()
    })
    const { session, workspace, first } = scene
    const paths = ['src', 'moved'].map((top) => join(workspace, top, pathOf(Math.floor(draw.event * FILES))))
    // Either the removal of a file, or the making of its successor.
    const path = paths[Math.floor(draw.event * 1000) % 2]!
    const wasThere = existsSync(path)
    const victim = await Victim.doing(scene, [direction, session], (post) =>
      post(`/sessions/${session}/${direction}`, {}),
    ).kill(
      until(() => existsSync(path) !== wasThere),
      draw.delay * 8,
    )
    const versions = [first, last]
    return {
      ...{ scene, victim, versions, isInside: hasPendingWrite(scene.home) },
      outcomes: victim.isDone ? [direction === 'undo' ? first : last] : versions,
      async check(loom) {
        const undone = new Set((await loom.changes()).map((change) => change.undone))
        expect([...undone]).toEqual([!existsSync(join(workspace, 'moved'))])
        await loom.redo()
        expect(digestOf(workspace), 'after the redo').toEqual(last)
      },
    }
  }
}
