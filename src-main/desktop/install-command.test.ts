import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../testing/temp'
import { installCommand, nextStep } from './install-command'

test('the command passes each argument on to an app with an odd name, and follows it when installed again', async () => {
  const name = `it's "$my" Loom.AppImage`
  const folder = tempFolder({ [name]: '#!/bin/sh\nprintf "<%s>" "$@"' })
  chmodSync(join(folder, name), 0o755)
  const file = join(folder, '.local/bin/loom')
  await installCommand({ file, starts: [join(folder, 'earlier.AppImage'), '--cli'] })
  await installCommand({ file, starts: [join(folder, name), '--cli'] })
  expect(execFileSync(file, ['two words', '', '*'], { encoding: 'utf8' })).toBe('<--cli><two words><><*>')
})

test("another program's file or link of that name is left as it is", async () => {
  const folder = tempFolder({ loom: '#!/bin/sh\necho mine\n' })
  symlinkSync('nowhere', join(folder, 'link'))
  for (const name of ['loom', 'link']) {
    const installing = installCommand({ file: join(folder, name), starts: ['/app'] })
    await expect(installing).rejects.toThrow('is there already')
  }
  expect(readFileSync(join(folder, 'loom'), 'utf8')).toContain('echo mine')
  expect(readlinkSync(join(folder, 'link'))).toBe('nowhere')
})

test.each(['/Volumes/Loom 1.0.0-arm64', '/private/var/folders/x/T/AppTranslocation/1/d'])(
  'an app in %s has to be moved first',
  async (place) => {
    const file = join(tempFolder(), 'loom')
    const starts = [`${place}/Loom.app/Contents/Resources/bin/loom`]
    await expect(installCommand({ file, starts })).rejects.toThrow('Move it to Applications')
    expect(existsSync(file)).toBe(false)
  },
)

test('the user learns whether a terminal will find the command', async () => {
  const folder = tempFolder({ 'own/loom': '', 'npm/loom': '' })
  const [own, npm, empty] = [join(folder, 'own'), join(folder, 'npm'), join(folder, 'empty')]
  const file = join(own, 'loom')
  expect(await nextStep(file, `${empty}:${own}/:${npm}`)).toMatch(/^Run "loom --help"/)
  expect(await nextStep(file, `${npm}:${own}`)).toContain(`${npm}/loom comes first`)
  expect(await nextStep(file, empty)).toContain(`Add ${own} to your PATH`)
})
