import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { tempFolder } from '../testing/temp'
import { WindowMemory } from './window-memory'
import { boundsOn } from './window-state'

const box = (x: number, y: number, width: number, height: number) => ({ x, y, width, height })
const LAPTOP = box(0, 25, 1440, 875)
const MONITOR = box(-2560, 0, 2560, 1440)
const USUAL = { maximized: false, fullScreen: false, appearance: { theme: 'system', zoom: 1 } }

function fileWith(text: string): string {
  return join(tempFolder({ 'state.json': text }), 'state.json')
}

test.each([
  ['stays on its display', [LAPTOP, MONITOR], box(-2000, 100, 1800, 1200), box(-2000, 100, 1800, 1200)],
  ['leaves a display that is gone', [LAPTOP], box(-2000, 100, 1000, 675), box(220, 125, 1000, 675)],
  ['shrinks to a smaller display', [LAPTOP], box(-2000, 100, 1800, 1200), LAPTOP],
  ['keeps its title bar in reach', [LAPTOP], box(1400, -300, 900, 600), box(540, 25, 900, 600)],
  ['is never tiny', [LAPTOP], box(100, 100, 5, 5), box(100, 100, 720, 480)],
])('a remembered window %s', (_, displays, was, is) => {
  expect(boundsOn(displays, was)).toEqual(is)
})

test.each([
  '',
  '{"bounds": {"x": 1',
  'null',
  '[]',
  '{"bounds": {"x": "1"}, "maximized": "yes", "appearance": {"theme": "pink", "zoom": 900}}',
])('the damaged file %j gives the usual window, and is replaced', async (text) => {
  const log = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  onTestFinished(() => log.mockRestore())
  const file = fileWith(text)
  const memory = new WindowMemory(file)
  expect(memory.state).toEqual(USUAL)
  memory.update({ maximized: true })
  await expect.poll(() => readFileSync(file, 'utf8'), { interval: 5 }).toContain('"maximized":true')
})

test('the last change before quitting is there at the next start', () => {
  const file = fileWith('\uFEFF{"fullScreen": true}\r\n')
  const memory = new WindowMemory(file)
  memory.update({ bounds: LAPTOP })
  memory.update({ bounds: MONITOR })
  memory.flush()
  expect(new WindowMemory(file).state).toEqual({ ...USUAL, fullScreen: true, bounds: MONITOR })
})

test('only its owner can read the file, which may hold typed text', async () => {
  const file = fileWith('{}')
  const memory = new WindowMemory(file)
  memory.update({ typed: 'first' })
  await expect.poll(() => readFileSync(file, 'utf8'), { interval: 5 }).toContain('first')
  expect(statSync(file).mode & 0o777).toBe(0o600)
  memory.update({ typed: 'last' })
  memory.flush()
  expect(statSync(file).mode & 0o777).toBe(0o600)
})
