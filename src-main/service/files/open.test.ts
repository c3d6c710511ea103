import { chmodSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { stringify } from 'yaml'
import { tempFolder } from '../../testing/temp'
import { pdfOf } from '../../tools/documents/testing/documents'
import { openService } from '../service'
import { findEditor, type Surroundings } from './find-editor'

/** A folder of stand-ins. Each notes its arguments beside itself, one a line. */
function programs(...paths: string[]): string {
  const folder = tempFolder(
    Object.fromEntries(paths.map((path) => [path, '#!/bin/sh\nprintf "%s\\n" "$@" > "$0.args"\n'])),
  )
  for (const path of paths) chmodSync(join(folder, path), 0o755)
  return folder
}

describe('the editor', () => {
  const find = (setting: string | undefined, around: Partial<Surroundings>) =>
    findEditor(setting, {
      workspace: tempFolder(),
      env: {},
      platform: 'linux',
      configFile: 'config.yaml',
      ...around,
    })

  test.each([
    [undefined, {}, 'code', '--goto {file}:{line}'],
    [undefined, { EDITOR: 'vim' }, 'code', '--goto {file}:{line}'],
    [undefined, { VISUAL: 'subl --wait', EDITOR: 'idea' }, 'subl', '{file}:{line}'],
    [undefined, { VISUAL: 'zed', EDITOR: 'idea' }, 'idea', '--line {line} {file}'],
    ['code --new-window', { VISUAL: 'subl' }, 'code', '--new-window --goto {file}:{line}'],
    ['mine', {}, 'mine', '{file}'],
    ['open -a TextEdit', {}, 'open', '-a TextEdit {file}'],
    ['mine -e "vim" +{line} {file}', {}, 'mine', '-e vim +{line} {file}'],
  ])('with the setting %s and %o is %s', async (setting, env, name, args) => {
    const PATH = programs('code', 'subl', 'idea', 'vim', 'mine', 'open')
    const editor = await find(setting, { env: { PATH, ...env } })
    expect([editor.program, editor.args.join(' ')]).toEqual([join(PATH, name), args])
  })

  test.each([
    [undefined, 'No editor was found. Name yours in config.yaml'],
    ['absent', 'was not found'],
    ['./mine', 'was not found'],
    ['vim', 'needs a terminal'],
    ['xdg-open', 'would run a script'],
    ['/usr/bin/open {file}', 'would run a script'],
    ['mine -c "vim {file}"', 'could run as code'],
  ])('with the setting %s is refused, with the way out', async (setting, message) => {
    await expect(find(setting, { env: { PATH: programs('vim', 'mine') } })).rejects.toThrow(message)
  })

  test('is never a program of the workspace, also through the PATH or a link', async () => {
    const workspace = programs('bin/code', 'bin/other')
    const outside = programs('subl')
    symlinkSync(join(workspace, 'bin/other'), join(outside, 'cursor'))
    const env = {
      PATH: [join(workspace, 'bin'), outside].join(delimiter),
      VISUAL: join(workspace, 'bin/code'),
    }
    expect(await find(undefined, { workspace, env })).toMatchObject({ name: 'Sublime Text' })
    await expect(find(join(workspace, 'bin/code'), { workspace, env })).rejects.toThrow(
      'outside the workspace',
    )
  })

  test('is found among the apps of a Mac, and on Windows as the program behind its batch file', async () => {
    const HOME = programs('Applications/Zed.app/Contents/MacOS/cli')
    expect(await find('zed', { platform: 'darwin', env: { HOME } })).toMatchObject({ name: 'Zed' })
    const folder = programs('VS Code/bin/code.cmd', 'VS Code/bin/mine.cmd', 'VS Code/Code.exe')
    const windows = { platform: 'win32', env: { PATH: join(folder, 'VS Code/bin') } } as const
    expect(await find(undefined, windows)).toMatchObject({ program: join(folder, 'VS Code/Code.exe') })
    await expect(find('mine.cmd', windows)).rejects.toThrow('no batch file')
  })
})

test('a file opens at its line with its name as plain text, and only a true document in its own app', async () => {
  const name = '-a $(touch made) {line}; \'b".txt'
  const workspace = tempFolder({
    [name]: '',
    'report.pdf': pdfOf(['Report']),
    'script.pdf': '#!/bin/sh\n# %PDF-1.4\n',
    'run.desktop': '[Desktop Entry]\n',
    '.loom/config.yaml': 'editor: absent\n',
  })
  symlinkSync('run.desktop', join(workspace, 'link.pdf'))
  const editor = join(programs('my tools/edit'), 'my tools/edit')
  const home = tempFolder({ 'config.yaml': stringify({ editor: `"${editor}" +{line} {file}` }) })
  const documents: string[] = []
  const openDocument = async (path: string) => void documents.push(path)
  const service = await openService({ home, interactive: true, openDocument })
  onTestFinished(() => service.close())
  const { digest } = await service.call('trust.get', { workspace })
  await service.call('trust.accept', { workspace, digest })
  const open = (path: string, line?: number) => service.call('files.open', { workspace, path, line })
  const opened = () => readFileSync(`${editor}.args`, 'utf8')

  await open('report.pdf')
  expect(existsSync(`${editor}.args`)).toBe(false)
  for (const [path, real] of [
    [name, name],
    ['script.pdf', 'script.pdf'],
    ['link.pdf', 'run.desktop'],
  ] as const) {
    expect(await open(path, 7)).toEqual({ program: 'edit' })
    await expect.poll(opened).toBe(`+7\n${join(workspace, real)}\n`)
  }
  expect(documents).toEqual([join(workspace, 'report.pdf')])

  await expect(open('../x')).rejects.toThrow('leads out of the workspace')
  await expect(open('gone.txt')).rejects.toThrow('no longer there')
  writeFileSync(editor, '#!/absent/interpreter\n')
  await expect(open(name)).rejects.toThrow(/edit did not open .* Name another as "editor"/)
})
