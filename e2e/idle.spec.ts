import { expect, test } from './support/loom'
import { launchProbed, threadsOf, timersOf } from './support/probe'
import { DONE, FIX_CART, run } from './support/sample'

test('an idle app runs no timer in any thread or in the page, before and after a turn', async ({ loom }) => {
  loom.configure('auto')
  loom.model.script(run('touch made.txt'), FIX_CART, DONE)
  const window = await launchProbed(loom, 'timers')
  const comesToRest = () => expect.poll(() => timersOf(window, true), { intervals: [50] }).toEqual([])
  await comesToRest()

  await window.send('Fix the discount')
  await window.finished()
  expect(loom.read('made.txt')).toBe('')
  const watched = (await threadsOf(window)).map((thread) => thread?.name)
  expect(watched).toEqual(expect.arrayContaining(['main', 'engine-worker', 'store-worker', 'scan-worker']))
  await comesToRest()
})
