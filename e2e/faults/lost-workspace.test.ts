import { cpSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { call, createFixture, signalFile } from '../../src-main/service/testing/fixture'
import { scriptTask, submitPlan } from '../../src-main/service/testing/task-script'
import { IS_LONG } from '../../src-main/testing/seeded'
import { tempFolder } from '../../src-main/testing/temp'
import { treeOf } from '../../src-main/testing/tree'
import type { Step } from '../model-server'
import { gate } from '../model-server/gate'
import { expectSoundHome } from './checks'
import { builtLoom, expectRefusal } from './start-built'

const FILES = { 'a.txt': 'one\n', 'deep/b.txt': 'two\n' }
const DONE: Step = { text: 'Done.' }

const LOSSES = {
  moved: /was moved while Loom worked in it\. Put the folder back/,
  deleted: /was deleted while Loom worked in it\. Put the folder back/,
  'moved and replaced': /was moved .* something else has its name now.* Put the folder back/,
  'deleted and replaced': /was deleted .* something else has its name now.* Put the folder back/,
}
type Loss = keyof typeof LOSSES

const QUICK = ['moved during a command', 'deleted during a reply', 'deleted and replaced during a command']

/** Takes the folder away, as a file manager would. `restore` brings back the folder, or a backup of it. */
function lose(workspace: string, loss: Loss) {
  const away = join(tempFolder(), 'away')
  if (loss.startsWith('moved')) renameSync(workspace, away)
  else {
    cpSync(workspace, away, { recursive: true })
    rmSync(workspace, { recursive: true })
  }
  if (loss.endsWith('replaced')) {
    mkdirSync(workspace)
    writeFileSync(join(workspace, 'theirs.txt'), 'a secret\n')
  }
  const both = () => [existsSync(workspace) && treeOf(workspace), treeOf(away)]
  const before = both()
  return {
    expectUntouched: () => expect(both()).toEqual(before),
    restore() {
      rmSync(workspace, { recursive: true, force: true })
      renameSync(away, workspace)
    },
  }
}

test('a workspace lost during a reply or a command stops the turn, stays as it is, and works once it is back', async () => {
  const { home, server } = await createFixture({ permissions: { mode: 'auto' } })
  const loom = await builtLoom(home).serve()

  for (const [loss, message] of Object.entries(LOSSES) as [Loss, RegExp][]) {
    for (const during of ['reply', 'command']) {
      const context = `${loss} during a ${during}`
      if (!IS_LONG && !QUICK.includes(context)) continue
      const workspace = tempFolder(FILES)
      const original = treeOf(workspace)
      const { id: session_id } = await loom.call('sessions.create', { workspace })
      const signal = signalFile()
      const late = [call.write('new/c.txt', 'c'), call.shell('touch d.txt'), call.read('theirs.txt')]
      const reply = gate()
      const waiting =
        during === 'command' ? [call.shell(`touch -c nothing; echo waiting; ${signal.wait}`)] : []
      const asked = server.requests.length
      server.script(
        { calls: [call.edit('a.txt', 'one', '1'), call.delete('deep/b.txt')] },
        { calls: [...waiting, ...late], silence: reply.held },
      )
      const turn = loom.turn(session_id, 'Work')
      await vi.waitFor(() => expect(server.requests).toHaveLength(asked + 2))
      if (during === 'command') {
        reply.open()
        const live = async () => JSON.stringify((await loom.call('sessions.get', { session_id })).live)
        await vi.waitFor(async () => expect(await live()).toContain('waiting\\n'))
      }
      const lost = lose(workspace, loss)
      reply.open()
      signal.go()

      expect((await turn).error?.message, context).toMatch(message)
      lost.expectUntouched()
      const { items } = await loom.call('changes.list', { session_id })
      const blamed = items.filter(
        ({ tool, certainty }) => tool === 'shell_execute' && certainty !== 'uncertain',
      )
      // A command may have deleted the folder, and then the record is the only way to get it back.
      if (context !== 'deleted during a command') expect(blamed, context).toEqual([])
      if (loss === 'moved')
        await expect(loom.call('changes.undo', { session_id }), context).rejects.toThrow('has been moved')
      lost.expectUntouched()

      lost.restore()
      server.script({ calls: [call.write('new/c.txt', 'c'), call.shell('touch d.txt')] }, DONE)
      expect(await loom.turn(session_id, 'Again'), context).toMatchObject({ status: 'completed' })
      const heard = JSON.stringify(server.requests.at(-1)?.messages)
      expect(heard, context).toMatch(message)
      expect(heard, context).not.toContain('a secret')
      expect(Object.keys(treeOf(workspace)).sort()).toEqual(['a.txt', 'd.txt', 'deep', 'new', 'new/c.txt'])
      const undone = await loom.call('changes.undo', { session_id, include_uncertain: true })
      expect(undone.status, context).toBe('done')
      expect(treeOf(workspace), context).toEqual(original)
    }
  }
  expect((await loom.stop()).stderr).toBe('')
  expectSoundHome(home)
})

test('an edit that is approved after its workspace was replaced writes nothing', async () => {
  const { home, server, workspace } = await createFixture({ files: FILES })
  const loom = await builtLoom(home).serve()
  const { id: session_id } = await loom.call('sessions.create', { workspace })
  server.script({ calls: [call.write('c.txt', 'c')] })
  const turn = loom.turn(session_id, 'Work')
  const id = await vi.waitUntil(
    async () => (await loom.call('sessions.get', { session_id })).live.prompts[0]?.id,
  )
  const lost = lose(workspace, 'moved and replaced')
  await loom.call('sessions.approve', { session_id, id, approved: true })
  expect((await turn).error?.message).toMatch(LOSSES['moved and replaced'])
  lost.expectUntouched()
})

test('a task in the terminal stops where another folder takes the place of its own', async () => {
  const { home, server, workspace } = await createFixture({ files: FILES, permissions: { mode: 'auto' } })
  let lost: ReturnType<typeof lose> | undefined
  scriptTask(server, {
    planner: [submitPlan({ id: 'a' }, { id: 'b', depends_on: ['a'] })],
    a() {
      lost ??= lose(workspace, 'deleted and replaced')
      return DONE
    },
    b: [{ calls: [call.write('c.txt', 'c')] }],
  })
  const { code, stdout, stderr } = await builtLoom(home).run('run', 'Work', '-w', workspace)
  expectRefusal({ code, stdout, stderr: stdout + stderr }, LOSSES['deleted and replaced'])
  lost?.expectUntouched()
})
