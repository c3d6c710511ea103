import { symlinkSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../testing/temp'
import { isInside, resolvePath } from './paths'

function linkedWorkspace() {
  const root = tempFolder({ 'project/src/a.ts': '', 'project-two/deep/secret': '' })
  const workspace = join(root, 'project')
  symlinkSync('../project-two/deep', join(workspace, 'out'))
  symlinkSync(join(root, 'nowhere/new.txt'), join(workspace, 'dangling'))
  symlinkSync('src/a.ts', join(workspace, 'alias'))
  symlinkSync('loop', join(workspace, 'loop'))
  return { root, workspace }
}

test.each([
  ['.', '.'],
  ['', '.'],
  ['./src//a.ts', 'src/a.ts'],
  ['new/folder/b.ts', 'new/folder/b.ts'],
  ['src/a.ts/below', 'src/a.ts/below'],
  ['alias', 'src/a.ts'],
  ['../project/src', 'src'],
  ['..notes', '..notes'],
  ['~draft', '~draft'],
])('%j is %j in the workspace', async (given, display) => {
  const { workspace } = linkedWorkspace()
  expect(await resolvePath(workspace, given)).toEqual({
    absolute: join(workspace, display),
    display,
    inside: true,
  })
})

test.each([
  ['../project-two', 'project-two'],
  ['out/secret', 'project-two/deep/secret'],
  ['out/not/yet', 'project-two/deep/not/yet'],
  ['missing/../out/secret', 'project-two/deep/secret'],
  ['out/../x', 'project-two/x'],
  ['dangling', 'nowhere/new.txt'],
])('%j leads out of the workspace', async (given, expected) => {
  const { root, workspace } = linkedWorkspace()
  const absolute = join(root, expected)
  expect(await resolvePath(workspace, given)).toEqual({ absolute, display: absolute, inside: false })
})

test('a link can stand for itself, while links above it are still followed', async () => {
  const { workspace } = linkedWorkspace()
  const itself = (given: string) => resolvePath(workspace, given, { followLinks: false })
  expect(await itself('out/')).toMatchObject({ display: 'out', inside: true })
  expect(await itself('loop')).toMatchObject({ display: 'loop', inside: true })
  expect(await itself('out/secret')).toMatchObject({ inside: false })
})

test('~ is the home folder', async () => {
  const { workspace } = linkedWorkspace()
  expect(await resolvePath(workspace, '~/x')).toEqual(await resolvePath(workspace, join(homedir(), 'x')))
})

test('a loop of links and a NUL are refused in words', async () => {
  const { workspace } = linkedWorkspace()
  await expect(resolvePath(workspace, 'loop/x')).rejects.toThrow('loop of links')
  await expect(resolvePath(workspace, 'a\0b')).rejects.toThrow('NUL')
})

test('a neighbour with a longer name is not inside', () => {
  expect(isInside('/a/b', '/a/bc')).toBe(false)
  expect(isInside('/a/b', '/a/b')).toBe(true)
  expect(isInside('/', '/a')).toBe(true)
})
