import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startLoom } from '../../src-main/service/testing/driver'
import { tempFolder } from '../../src-main/testing/temp'
import { treeOf } from '../../src-main/testing/tree'
import { expectSoundHome, historyOf } from './checks'
import { withReadOnlyMount, WITHOUT_PRIVILEGES } from './mounts'
import { builtLoom, expectRefusal } from './start-built'

const BY_MOUNT = /cannot keep its files in .*: the disk is read-only\. Make it writable.* set LOOM_HOME/
const BY_MODE = /cannot keep its files in .*: you have no permission to write to .* set LOOM_HOME/

test('a home that cannot be made is refused, with the way out', async () => {
  const parent = tempFolder()
  const home = join(parent, 'home')
  expectRefusal(await builtLoom(home, withReadOnlyMount(parent)).run('sessions'), BY_MOUNT, 2)
  chmodSync(parent, 0o500)
  expectRefusal(await builtLoom(home, WITHOUT_PRIVILEGES).run('serve', '--port', '0'), BY_MODE, 2)
  expect(treeOf(parent)).toEqual({})
})

test('a read-only home or database is refused and stays as it is, and works once it is writable', async () => {
  const { loom, home, server } = await startLoom()
  await loom.turn()
  await loom.service.close()
  const more = ['cowork', '--resume', loom.id, '-p', 'More']
  const file = join(home, 'state.db')
  const before = treeOf(home)
  expectRefusal(await builtLoom(home, withReadOnlyMount(home)).run(...more), BY_MOUNT, 2)
  const plain = builtLoom(home, WITHOUT_PRIVILEGES)
  chmodSync(home, 0o500)
  const byMode = await plain.run(...more)
  chmodSync(home, 0o700)
  expectRefusal(byMode, BY_MODE, 2)
  expect(treeOf(home)).toEqual(before)

  chmodSync(file, 0o400)
  expectRefusal(await plain.run(...more), /no permission to write to \S+state\.db\. Change that/)
  chmodSync(file, 0o600)
  expect(treeOf(home)['state.db']).toBe(before['state.db'])

  server.script({ text: 'Yes.' })
  expect(await plain.run(...more)).toMatchObject({ code: 0, stdout: 'Yes.\n' })
  expect(historyOf(home, loom.id)).toHaveLength(4)
  expectSoundHome(home)
})
