import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createFixture } from '../../service/testing/fixture'
import { skillText } from '../../skills/testing/skill-text'
import { loom } from '../testing/run-cli'
import { openTerminal } from '../testing/terminal'

const files = {
  // As a built-in process is called.
  'repo/skills/review/SKILL.md': skillText('research-report', 'Read it all. \u202e'),
  'repo/skills/review/count.py': 'print(42)\n',
  'repo/skills/tax/SKILL.md': skillText('tax'),
  '.claude/skills/bare/SKILL.md': '',
}

test('skills are installed, updated, listed and removed without a terminal', async () => {
  const fixture = await createFixture({ files })
  const installed = await loom(fixture, ['install', 'repo', '--yes'])
  expect(installed.stdout).toMatch(
    /Read it all\. \\u\{202e\}.*print\(42\).*Installed research-report, tax\./s,
  )

  fixture.write('repo/skills/tax/SKILL.md', skillText('tax', 'New rates.'))
  expect((await loom(fixture, ['update', 'tax', '--yes'])).stdout).toMatch(
    /SKILL\.md: changed.*Installed tax\./s,
  )
  expect((await loom(fixture, ['uninstall', 'research-report'])).code).toBe(0)
  expect((await loom(fixture, ['skills'])).stdout).toMatch(
    /\nbare +workspace +✗ broken.*\ntax +installed +model, you +For tax work\.\n\n.*bare: .*no text/,
  )
})

test('in a terminal, the user names the skills to take', async () => {
  const fixture = await createFixture({ files })
  const { type, sees, exit } = openTerminal(fixture, ['install', './repo'])
  await sees('Install all 2 skills?')
  type('tux\r')
  await sees('There is no "tux"')
  type('tax\r')
  expect(await exit).toBe(0)
  expect(readdirSync(join(fixture.home, 'skills'))).toEqual(['tax'])
})
