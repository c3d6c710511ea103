import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { strToU8, zipSync } from 'fflate'
import { assert, expect, test } from 'vitest'
import type { Input } from '@shared/contract'
import { JOURNAL } from '../../locks/package-swap'
import { type Files, repository, serve, tarOf } from '../../processes/install/testing/sources'
import { skillText } from '../../skills/testing/skill-text'
import { tempFolder } from '../../testing/temp'
import { definition, startInstaller } from '../testing/install-bench'

async function start(files?: Files) {
  const loom = await startInstaller(files)
  async function review(request: Parameters<typeof loom.reviewOf>[0]) {
    const found = await loom.reviewOf(request)
    assert('skills' in found)
    return found
  }
  const accept = (input: Input<'packages.install'>) => loom.service.call('packages.install', input)
  return {
    ...loom,
    ...{ review, accept, reviewProcess: loom.review },
    install: async (request: Parameters<typeof review>[0]) => accept({ id: (await review(request)).id }),
    list: async () => (await loom.service.call('skills.list', {})).items,
  }
}

test('a skill installs from each kind of source, and its origin leads to it again', async () => {
  const loom = await start()
  const own = { 'SKILL.md': skillText('tax'), 'a/b/c/d/e/f/g/deep.txt': 'Deep' }
  const under = (folder: string) =>
    Object.entries(own).map(([path, text]) => [`${folder}/${path}`, text] as const)
  const repo = repository(Object.fromEntries(under('skills/tax')))
  mkdirSync(join(loom.github, 'acme'))
  symlinkSync(repo, join(loom.github, 'acme/tax.skill'))
  const zip = Buffer.from(
    zipSync(Object.fromEntries(under('tax').map(([path, text]) => [path, strToU8(text)]))),
  )
  const tar = tarOf(under('repo-main/skills/tax').map(([path, content]) => ({ path, content })))
  const folder = tempFolder({ 'tax.skill': zip, 'all.tgz': tar })
  const { url } = await serve((_, response) => response.end(zip))

  const tried = new Set<string>()
  for (const source of [
    repo,
    join(repo, 'skills/tax'),
    join(repo, 'skills/tax/SKILL.md'),
    join(folder, 'tax.skill'),
    join(folder, 'all.tgz'),
    `${url}/tax.skill`,
    'github.com/acme/tax.skill',
    'https://github.com/acme/tax.skill/tree/main/skills/tax',
    'https://github.com/acme/tax.skill/blob/main/skills/tax/SKILL.md',
  ]) {
    expect(await loom.install(source), source).toMatchObject({ skills: [{ name: 'tax' }], warnings: [] })
    expect(readFileSync(join(loom.home, 'skills/tax/a/b/c/d/e/f/g/deep.txt'), 'utf8')).toBe('Deep')
    const [{ origin } = assert.fail()] = await loom.list()
    const again = { source: origin?.source ?? '', subfolder: origin?.subfolder ?? undefined, skills: ['tax'] }
    // Several spellings of a source come to one origin.
    if (tried.has(JSON.stringify(again))) continue
    tried.add(JSON.stringify(again))
    expect((await loom.review(again)).skills, source).toMatchObject([{ changes: [] }])
  }
  const alone = await loom.review({ source: 'SKILL.md', upload: btoa(skillText('tax')) })
  expect(alone).toMatchObject({
    skills: [{ files: [] }],
    notes: [expect.stringContaining('Only this one file')],
  })
})

test('of many skills, the review shows each and says what it leaves out, and the chosen ones install', async () => {
  const loom = await start()
  const source = tempFolder({
    'skills/a/SKILL.md': skillText('a'),
    'skills/a/examples/SKILL.md': skillText('inner'),
    'skills/b/SKILL.md': skillText('b'),
    'skills/bad/SKILL.md': '',
    'skills/leaky/SKILL.md': skillText('leaky'),
    'plugins/x/skills/c/SKILL.md': skillText('c'),
    '.claude/skills/a/SKILL.md': skillText('a', 'A stale copy.'),
    'template/SKILL.md': skillText('template'),
  })
  const script = `#!/bin/sh\ntouch ${source}/ran\n`
  writeFileSync(join(source, 'skills/a/run'), script, { mode: 0o755 })
  symlinkSync(join(loom.home, 'state.db'), join(source, 'skills/leaky/data'))
  symlinkSync(tempFolder({ 'SKILL.md': skillText('away') }), join(source, 'skills/away'))
  symlinkSync('b', join(source, 'skills/same'))

  const { id, skills, notes, risk } = await loom.review(source)
  expect(skills.map(({ name }) => name)).toEqual(['c', 'a', 'b'])
  expect(skills[1]).toMatchObject({
    text: skillText('a'),
    files: [{}, { path: 'run', is_code: true, text: script }],
  })
  expect(risk).toMatchObject({ level: 'medium', reasons: [expect.stringContaining('a/run')] })
  expect(notes.join('\n')).toMatch(
    /bad.*no text.*\n.*leaky.*outside.*\n.*template.*\n.*another named "a".*\n.*left out: "skills\/away"\./,
  )

  await expect(loom.accept({ id, skills: ['d'] })).rejects.toThrow('Choose from "c", "a", "b"')
  await loom.accept({ id, skills: ['a', 'c'] })
  expect(loom.namesIn('skills')).toEqual(['a', 'c'])
  expect(statSync(join(loom.home, 'skills/a/run')).mode & 0o100).toBe(0o100)
  expect([existsSync(join(source, 'ran')), loom.namesIn('packages/staging')]).toEqual([false, []])
  expect(await loom.refusalOf({ source, skills: ['bad'] })).toMatch(/cannot be installed.*no text/)
  const links = tempFolder()
  symlinkSync(join(source, 'skills/b'), join(links, 'b'))
  expect(await loom.refusalOf(links)).toMatch(/left out: "b".*give the link itself/)
  expect((await loom.review(join(links, 'b'))).skills).toMatchObject([{ name: 'b' }])
})

test('work by hand is kept, and where one skill cannot be placed, none is', async () => {
  const loom = await start({
    'skills/mine/SKILL.md': skillText('a', 'My own.'),
    'skills/b/SKILL.md': skillText('other'),
    'skills/clone/c/SKILL.md': skillText('c'),
  })
  const { id } = await loom.review(tempFolder({ 'a/SKILL.md': skillText('a'), 'b/SKILL.md': skillText('b') }))
  await expect(loom.accept({ id })).rejects.toThrow('holds another skill, "other"')
  expect(loom.namesIn('skills')).toEqual(['b', 'clone', 'mine'])

  const { warnings } = await loom.accept({ id, skills: ['a'] })
  const kept = /kept in (.*)/.exec(warnings.join())?.[1] ?? ''
  expect(readFileSync(join(kept, 'SKILL.md'), 'utf8')).toContain('My own.')
  const remove = (name: string) => loom.service.call('skills.remove', { name })
  expect(await remove('a')).toEqual({ notes: [] })
  expect(await remove('other')).toEqual({ notes: [expect.stringContaining('is kept in')] })
  expect(await loom.list()).toMatchObject([{ name: 'c', removable: false }])
  await expect(remove('c')).rejects.toThrow('part of a larger folder')
  await expect(remove('..')).rejects.toMatchObject({ code: 'not_found' })
  expect(loom.namesIn('skills')).toEqual(['clone'])
})

test('an update that was killed halfway is taken back by whoever reads the skills next', async () => {
  const moves = [
    { from: 'skills/a', to: 'old' },
    { from: 'new', to: 'skills/a' },
  ]
  const loom = await start({ 'skills/a/SKILL.md': skillText('a'), 'new/SKILL.md': '', 'processes/.keep': '' })
  writeFileSync(join(loom.home, 'processes', JOURNAL), JSON.stringify(moves))
  renameSync(join(loom.home, 'skills/a'), join(loom.home, 'old'))
  expect(await loom.list()).toMatchObject([{ name: 'a', state: 'ready' }])
})

test("a process's own skills are installed only on request, and the review says so", async () => {
  const loom = await start()
  const source = tempFolder({ 'p/process.yaml': definition(), 'p/skills/a/SKILL.md': skillText('a') })
  const { id, notes } = await loom.reviewProcess(join(source, 'p'))
  expect(notes).toEqual([expect.stringMatching(/not installed with the process: "skills\/a".*--skill/)])
  expect(await loom.accept({ id })).toMatchObject({ process: { name: 'quotes' }, warnings: notes })
  expect(await loom.list()).toEqual([])
  expect(await loom.refusalOf(source)).toMatch(/these packages: "p".*also has skills/)
  expect(await loom.install({ source: join(source, 'p'), skills: ['*'] })).toMatchObject({
    skills: [{ name: 'a' }],
  })
})
