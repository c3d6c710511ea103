import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../../testing/temp'
import { CliRun } from '../testing/run-cli'
import { findApp, type Origin } from './find-app'

function originIn(root: string, build: string, more: Partial<Origin> = {}): Origin {
  const folder = join(root, build, 'main')
  return {
    folder,
    execPath: '/its/program',
    isElectron: false,
    platform: 'darwin',
    env: {},
    userHome: root,
    ...more,
  }
}

test('the packaged command starts its own app, a checkout its Electron, and LOOM_APP comes before both', () => {
  const root = tempFolder({
    'node_modules/electron/index.js': 'module.exports = "/its/electron"',
    'My.app/Contents/MacOS/Loom': '',
  })
  const packaged = originIn(root, 'resources/app/out', { isElectron: true })
  expect(findApp(packaged)).toEqual(['/its/program'])
  expect(findApp({ ...packaged, env: { LOOM_APPIMAGE: '/Loom.AppImage' } })).toEqual(['/Loom.AppImage'])
  expect(findApp(originIn(root, 'out'))).toEqual(['/its/electron', root])
  const named = (name: string) => findApp({ ...packaged, env: { LOOM_APP: join(root, name) } })
  expect(named('My.app')).toEqual([join(root, 'My.app/Contents/MacOS/Loom')])
  expect(() => named('node_modules')).toThrow('LOOM_APP is set, but')
})

test("a loom from npm finds the installed app, and takes neither its namesake nor a project's Electron", () => {
  const contents = 'Applications/Loom.app/Contents'
  const files = { [`${contents}/MacOS/Loom`]: '', 'node_modules/electron/index.js': '' }
  const withApp = tempFolder({ ...files, [`${contents}/Resources/bin/loom`]: '' })
  expect(findApp(originIn(withApp, 'node_modules/loom/out'))).toEqual([join(withApp, contents, 'MacOS/Loom')])
  expect(() => findApp(originIn(tempFolder(files), 'node_modules/loom/out'))).toThrow(
    /Install the app.*LOOM_APP/,
  )
})

test('an app that fails to start is reported with what it said', async () => {
  const workspace = tempFolder({ app: '#!/bin/sh\necho "libgtk-3.so.0 is missing" >&2\nexit 127\n' })
  chmodSync(join(workspace, 'app'), 0o755)
  const env = { LOOM_APP: 'app', DISPLAY: 'none' }
  const { code, stderr } = await new CliRun({ home: tempFolder(), workspace }, ['.'], env).ended
  expect(code).toBe(1)
  expect(stderr).toMatch(/code 127, after it said:\n {2}libgtk-3.so.0 is missing\nRun "loom serve"/)
})
