import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createFixture } from '../service/testing/fixture'
import { TaskDriver } from '../service/testing/task-driver'
import { workspaceFile } from './workspace-file'

test('only what exists within an opened workspace is shown in its folder', async () => {
  const fixture = await createFixture()
  const { home } = fixture
  const { service } = await TaskDriver.open(fixture)
  const { path: workspace } = await service.call('workspaces.open', { path: fixture.workspace })
  mkdirSync(join(workspace, '~'))
  writeFileSync(join(workspace, '~', 'a b.txt'), '')
  symlinkSync(home, join(workspace, 'out'), 'junction')
  const find = (path: unknown, folder = workspace) => workspaceFile(service, { workspace: folder, path })

  expect(await find('~/a b.txt')).toBe(join(workspace, '~', 'a b.txt'))
  expect(await find('out')).toBe(join(workspace, 'out'))
  for (const path of ['..', 'out/config.yaml', join(home, 'config.yaml')])
    await expect(find(path)).rejects.toThrow('outside the workspace')
  await expect(find('gone.txt')).rejects.toThrow('no longer there')
  await expect(find('config.yaml', home)).rejects.toThrow('not one of your workspaces')
  await expect(find(7)).rejects.toMatchObject({ code: 'invalid_input' })
})
