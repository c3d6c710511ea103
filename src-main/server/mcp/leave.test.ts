import { symlinkSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { FOREVER } from '../../../e2e/model-server/gate'
import { messageOf } from '../../errors'
import { createFixture, type FixtureOptions } from '../../service/testing/fixture'
import { TaskDriver } from '../../service/testing/task-driver'
import { scriptTask } from '../../service/testing/task-script'
import { tempFolder } from '../../testing/temp'
import { type Flags, Leave } from './leave'
import { connectAgent, type Reply } from './testing/clients'

const WORKTREE = '.claude/worktrees/x'

async function setUp(options: FixtureOptions = {}) {
  const fixture = await createFixture({
    files: Object.fromEntries(
      ['secrets/old', '.git/hooks', '.ssh', '.loom', WORKTREE].map((folder) => [`${folder}/a`, '']),
    ),
    ...options,
  })
  const driver = await TaskDriver.open(fixture)
  const leave = (flags: Partial<Flags> = {}) =>
    new Leave(driver.service, { workspace: fixture.workspace, isConfined: false, ...flags })
  return { ...fixture, fixture, driver, leave }
}

test('the mode, model and process of the command line are limits, and without a flag the mode of the config is', async () => {
  const { leave, workspace } = await setUp({ permissions: { mode: 'auto-edit' } })
  expect(await leave().mode(undefined, workspace)).toBe('auto-edit')
  expect(await leave().mode('read-only', workspace)).toBe('read-only')
  await expect(leave().mode('auto', workspace)).rejects.toThrow('--permission-mode auto in')
  expect(await leave({ mode: 'auto' }).mode('auto', workspace)).toBe('auto')
  await expect(leave({ mode: 'ask' }).mode('auto-edit', workspace)).rejects.toThrow('at most ask mode')
  await expect(leave({ mode: 'read-only' }).requireWritable(workspace)).rejects.toThrow('no file may change')

  expect([leave().model('other'), leave({ model: 'main' }).model(undefined)]).toEqual(['other', 'main'])
  expect(() => leave({ model: 'main' }).model('other')).toThrow('--model')
  expect(() => leave({ process: 'careful' }).process('off')).toThrow('--process')
  expect(() => leave().process('./mine.yaml')).toThrow('Only the user can give a path')
})

test('an agent may name another folder, but none that is all of the home, guarded, or outside -w', async () => {
  const { leave, workspace } = await setUp()
  const other = tempFolder()
  symlinkSync(other, join(workspace, 'link'))
  expect(await leave().workspace(other)).toBe(other)
  expect(await leave().workspace(WORKTREE)).toBe(join(workspace, WORKTREE))
  for (const path of ['.git/hooks', '.ssh', '.loom'])
    await expect(leave().workspace(path)).rejects.toThrow('a place for secrets')
  await expect(leave().workspace('~')).rejects.toThrow('all of the home folder')
  await expect(leave({ workspace: dirname(homedir()) }).workspace(undefined)).rejects.toThrow('-w')

  const confined = leave({ isConfined: true })
  expect(await confined.workspace('secrets')).toBe(join(workspace, 'secrets'))
  for (const path of [other, '..', 'link'])
    await expect(confined.workspace(path)).rejects.toThrow('is outside')
})

test('a folder inside or above the workspace is refused only where a limit would be lost', async () => {
  const deny = ['shell_execute(rm -rf /*)', 'read_file(*.pem)', 'read_file(~/private/**)', 'web_fetch']
  const { leave, workspace, driver, write } = await setUp({ permissions: { deny } })
  const { call } = driver.service
  const refusalOf = (path: string) =>
    leave()
      .workspace(path)
      .then(() => '', messageOf)
  const cases = {
    'secrets/**': ['secrets', 'secrets/old', '..'],
    secrets: ['secrets/old'],
    '=secrets/old/a': ['secrets'],
  }
  expect([await refusalOf('secrets'), await refusalOf('..')]).toEqual(['', ''])
  for (const [pattern, paths] of Object.entries(cases)) {
    const rule = `read_file(${pattern})`
    await call('rules.add', { level: 'user', verdict: 'deny', rule })
    for (const path of paths) expect(await refusalOf(path)).toContain(`rule ${rule} would not hold`)
    expect([await refusalOf(WORKTREE), await refusalOf('secrets/..')]).toEqual(['', ''])
    const { items } = await call('rules.list', {})
    await call('rules.remove', { id: items.find((each) => each.rule === rule)!.id })
  }

  const trust = async (path: string, text: string) => {
    write(path, text)
    await call('trust.accept', { workspace, digest: (await call('trust.get', { workspace })).digest })
  }
  await trust('.mcp.json', '{}')
  expect(await refusalOf(WORKTREE)).toBe('')
  await trust('.loom/config.yaml', 'hooks: { before_tool: [exit 2] }')
  expect(await refusalOf(WORKTREE)).toContain('.loom/config.yaml would not hold')
  await call('rules.add', { workspace, level: 'workspace', verdict: 'deny', rule: 'web_search' })
  expect(await refusalOf(WORKTREE)).toContain('rule web_search would not hold')
})

test("another's task that may do more is steered only if the person agrees, and one outside -w is out of reach", async () => {
  const { fixture, driver, workspace } = await setUp()
  scriptTask(fixture.server, { planner: () => ({ hold: FOREVER }) })
  const create = async (folder: string) => {
    const { id } = await driver.service.call('tasks.create', {
      goal: 'Go.',
      workspace: folder,
      grants: { commands: true },
    })
    await driver.service.call('tasks.cancel', { task_id: id })
    return { task_id: id }
  }
  const [task, far] = [await create(workspace), await create(tempFolder())]
  const replies: Reply[] = [
    { action: 'accept', content: { decision: 'Deny' } },
    { action: 'accept', content: { decision: 'Allow' } },
  ]
  const forms: string[] = []
  const agent = await connectAgent(fixture, {
    flags: { isConfined: true },
    person: (message) => replies[forms.push(message) - 1] ?? { action: 'cancel' },
  })

  expect(await agent.refused('resume_task', task)).toContain('The user did not allow it.')
  await agent.call('steer_task', { ...task, message: 'Publish it.' })
  expect(forms[1]).toMatch(/may do more.*commands.*│ Publish it\./s)
  expect((await driver.service.call('tasks.get', task)).steering).toEqual(['Publish it.'])
  expect((await agent.call('list_tasks')).data.tasks).toMatchObject([task])
  for (const tool of ['get_task', 'wait_for_task', 'cancel_task', 'resume_task', 'list_changes', 'undo_task'])
    expect(await agent.refused(tool, far)).toContain('is outside')
})
