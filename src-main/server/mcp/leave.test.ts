import { symlinkSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { FOREVER } from '../../../e2e/model-server/gate'
import { createFixture, type FixtureOptions } from '../../service/testing/fixture'
import { TaskDriver } from '../../service/testing/task-driver'
import { scriptTask } from '../../service/testing/task-script'
import { tempFolder } from '../../testing/temp'
import { type Flags, Leave } from './leave'
import { connectAgent, type Reply } from './testing/clients'

async function setUp(options: FixtureOptions = {}) {
  const fixture = await createFixture({ files: { 'secrets/a': '', '.git/hooks/a': '' }, ...options })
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

test('an agent may name another folder, but none that is all of the home, hidden, or outside -w', async () => {
  const { leave, workspace } = await setUp()
  const other = tempFolder()
  symlinkSync(other, join(workspace, 'link'))
  expect(await leave().workspace(other)).toBe(other)
  await expect(leave().workspace('.git/hooks')).rejects.toThrow('hidden')
  await expect(leave().workspace('~')).rejects.toThrow('all of the home folder')
  await expect(leave({ workspace: dirname(homedir()) }).workspace(undefined)).rejects.toThrow('-w')

  const confined = leave({ isConfined: true })
  expect(await confined.workspace('secrets')).toBe(join(workspace, 'secrets'))
  for (const path of [other, '..', 'link'])
    await expect(confined.workspace(path)).rejects.toThrow('is outside')
})

test('a folder inside the workspace is no way around a rule with a path', async () => {
  const { leave, workspace } = await setUp({ permissions: { deny: ['read_file(secrets/**)'] } })
  await expect(leave().workspace('secrets')).rejects.toThrow('rules and settings would not hold')
  expect(await leave().workspace('secrets/..')).toBe(workspace)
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
    args: ['mcp-serve', '-w', workspace],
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
