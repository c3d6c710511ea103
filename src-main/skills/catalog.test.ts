import { mkdirSync, symlinkSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { expect, it } from 'vitest'
import { tempFolder } from '../testing/temp'
import { findSkills, listSkills, problemsOf } from './catalog'
import { lentFolders } from './folders'
import { skillText } from './testing/skill-text'

function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true })
  symlinkSync(target, path)
}

it("the workspace's skill wins, and one that is linked twice counts once", async () => {
  const home = tempFolder({ 'skills/a/SKILL.md': skillText('a'), 'skills/b/SKILL.md': skillText('b') })
  const workspace = tempFolder({
    '.agents/skills/a/SKILL.md': skillText('a'),
    '.claude/skills/team/Tax Forms/skill.md': '---\ndescription: Forms\n---',
  })
  link('../../.agents/skills/a', join(workspace, '.claude/skills/a'))
  link(join(home, 'skills/b'), join(workspace, '.claude/skills/b'))
  expect(await findSkills({ home, workspace })).toMatchObject([
    { name: 'a', source: 'workspace', shadowedBy: undefined },
    { name: 'a', source: 'user', shadowedBy: join(workspace, '.agents/skills/a') },
    { name: 'b', source: 'user', body: 'The steps of b.' },
    { name: 'tax-forms', source: 'workspace' },
  ])
})

it('a file saved on Windows reads as a clean one', async () => {
  const text = `\ufeff${skillText('café', 'One\nTwo').replaceAll('\n', '\r\n')}`
  for (const content of [text, Buffer.from(text, 'utf16le')])
    expect(await listSkills({ home: tempFolder({ 'skills/x/SKILL.md': content }) })).toMatchObject([
      { name: 'café', description: 'For café work.', body: 'One\nTwo', warnings: [] },
    ])
})

it.each([
  ['Dye wool\nby hand.\n\nFirst wash it.', 'Dye wool by hand.'],
  ['# Dyeing\n\n## Use\nFor wool.\n\nFirst wash it.', 'Dyeing: Use: For wool.'],
  ['---\nargument-hint: colour\n---\n# Dyeing', 'Dyeing'],
])(
  'without a name or a description, the folder and the first paragraph serve: %j',
  async (text, description) => {
    expect(await listSkills({ home: tempFolder({ 'skills/dye/SKILL.md': text }) })).toMatchObject([
      { name: 'dye', description, warnings: [expect.stringContaining('no description')] },
    ])
  },
)

it('each broken skill is said with its cause, and the rest work', async () => {
  const outside = tempFolder({ 'SKILL.md': skillText('private') })
  const workspace = tempFolder({
    '.env': skillText('secret'),
    '.claude/skills/good/SKILL.md': skillText('good'),
    '.claude/skills/bare/SKILL.md': '---\nname: bare\n---\n',
    '.claude/skills/open/SKILL.md': '---\nname: open\n',
    '.claude/skills/none/README.md': '',
    '.claude/skills/huge/SKILL.md': skillText('huge', 'x'.repeat(500_000)),
  })
  link(outside, join(workspace, '.claude/skills/away'))
  link('missing', join(workspace, '.claude/skills/dangling'))
  link(join(outside, 'SKILL.md'), join(workspace, '.claude/skills/file/SKILL.md'))
  link('../../../.env', join(workspace, '.claude/skills/keys/SKILL.md'))
  const places = { home: tempFolder(), workspace }
  expect(await listSkills(places)).toMatchObject([{ name: 'good', description: 'For good work.' }])
  expect(problemsOf(await findSkills(places), workspace)).toEqual(
    [
      /skills\/away .*leads out of the workspace/,
      /skills\/bare .*no text/,
      /skills\/dangling .*leads nowhere/,
      /skills\/file .*leads out of the workspace/,
      /skills\/huge .*over 500 KB/,
      /skills\/keys .*secrets/,
      /skills\/none .*no SKILL\.md/,
      /skills\/open .*does not end/,
    ].map((cause) => expect.stringMatching(cause)),
  )
})

it("the user's links are followed and lent, unless one would open Loom's home", async () => {
  const root = tempFolder({ 'SKILL.md': skillText('wide'), 'dotfiles/a/SKILL.md': skillText('a') })
  const home = join(root, 'home')
  link(join(root, 'dotfiles/a'), join(home, 'skills/a'))
  link(root, join(home, 'skills/wide'))
  const lent = await lentFolders(home, await listSkills({ home }))
  expect(lent.map((path) => relative(root, path))).toEqual(['home/skills', 'dotfiles/a'])
})
