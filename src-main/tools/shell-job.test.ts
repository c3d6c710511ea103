import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test, vi } from 'vitest'
import { MAX_ENDED_JOBS, MAX_RUNNING_JOBS } from '../shell/background-jobs'
import { stillRunning, STUBBORN_CHILDREN } from '../shell/testing/processes'
import { tempFolder } from '../testing/temp'
import { shellExecuteTool } from './shell-execute'
import { shellJobTool } from './shell-job'
import { prepareTool, runTool, testContext } from './testing/run-tool'
import type { ToolContext } from './tool'

const until = (file: string) => `until [ -e ${file} ]; do sleep 0.1; done`

function setUp(overrides: Partial<ToolContext> = {}) {
  const workspace = tempFolder()
  const context = testContext(workspace, overrides)
  return {
    workspace,
    context,
    touch: (file: string) => writeFileSync(join(workspace, file), ''),
    job: async (args: object) => (await runTool(shellJobTool, args, context)).text,
    async start(command: string, timeout?: number) {
      const output = await runTool(shellExecuteTool, { command, timeout, background: true }, context)
      return { ...output, id: /job-\w+/.exec(output.text)?.[0] }
    },
  }
}

// As if started from a terminal, so that no profile of the machine takes part.
beforeEach(() => {
  vi.stubEnv('TERM', 'xterm')
  return () => vi.unstubAllEnvs()
})

test('each read gives what is new, and in the end the exit code', async () => {
  const { start, job, touch } = setUp()
  const { id, text, lingers } = await start(
    `echo one; ${until('a')}; printf 'two'; ${until('b')}; echo ' three'; exit 3`,
  )
  expect(text).toMatch(/^one\n\[Running in the background as job-/)
  expect(await job({ action: 'read', id, wait: 0.05 })).toBe('(no new output)\n[Running]')

  const waiting = job({ action: 'read', id, wait: 60 })
  touch('a')
  expect(await waiting).toBe('two\n[Running]')
  expect(await job({ action: 'read', id })).toBe('(no new output)\n[Running]')

  touch('b')
  await lingers
  expect(await job({ action: 'list' })).toContain(`${id} [Exited with code 3] echo one;`)
  expect(await job({ action: 'stop', id })).toBe('two three\n[Exited with code 3]')
  expect(await job({ action: 'read', id, wait: 60 })).toBe('(no new output)\n[Exited with code 3]')
})

test('a command that ends at once gives an ordinary result, and no job', async () => {
  const { start, job, workspace } = setUp()
  const result = await start('echo taken; exit 1')
  expect(result).toMatchObject({ text: 'taken\n[Exit code 1]', outcome: 'error' })
  expect(result.lingers).toBeUndefined()
  rmSync(workspace, { recursive: true })
  await expect(start('sleep 600')).rejects.toThrow('is gone')
  expect(await job({ action: 'list' })).toBe('No jobs.')
})

test('what the shell leaves behind runs on, and all of it ends with the job', async () => {
  const { start, job, workspace } = setUp()
  const { id, lingers } = await start(STUBBORN_CHILDREN)
  await vi.waitFor(() => expect(stillRunning(workspace)).toHaveLength(5))
  expect(await job({ action: 'stop', id })).toBe('(no new output)\n[Stopped]')
  expect(stillRunning(workspace)).toEqual([])
  await lingers
})

test.each([
  ['with its last process', `(${until('go')}; echo late) &`, undefined, 'late\n[Exited with code 0]'],
  ['at its timeout', 'sleep 600', 3, '(no new output)\n[Timed out]'],
  ['when it asks for input', `${until('go')}; head -1 /dev/tty`, undefined, '[Ended: it needed input]'],
])('a job ends by itself %s', async (_name, command, timeout, text) => {
  const { start, job, touch } = setUp()
  const { id, lingers } = await start(command, timeout)
  touch('go')
  await lingers
  expect(await job({ action: 'read', id })).toContain(text)
})

test('a flood is kept within bounds, and a read still shows its end and the state', async () => {
  const { start, job, touch, context } = setUp({ maxResultChars: 2000 })
  const { id, lingers } = await start(`${until('go')}; seq 600000`)
  touch('go')
  await lingers
  const text = await job({ action: 'read', id })
  expect(text.length).toBeLessThanOrEqual(2000)
  expect(text).toMatch(/^1\n2\n[^]*first 1 MB and the last 1 MB[^]*\n600000\n\[Exited with code 0\]$/)
  expect(readFileSync(/ in (\S+\.log) /.exec(text)?.[1] ?? '').length).toBeLessThan(2_500_000)
  expect(context.jobs.list()[0]?.info.output).toMatch(/^[^]{1,4000}(?<=\n600000\n)$/)
})

test('Stop during the call that starts a job ends it', async () => {
  const stop = new AbortController()
  const { start, job, workspace } = setUp({ signal: stop.signal })
  const starting = start('touch began; sleep 600')
  await vi.waitFor(() => expect(existsSync(join(workspace, 'began'))).toBe(true))
  stop.abort()
  expect(await starting).toMatchObject({ outcome: 'interrupted', id: undefined })
  expect(await job({ action: 'list' })).toBe('No jobs.')
})

test('Stop ends a wait for output, and leaves the job running', async () => {
  const stop = new AbortController()
  const { start, job } = setUp({ signal: stop.signal })
  const { id } = await start('sleep 600')
  const waiting = job({ action: 'read', id, wait: 60 })
  stop.abort()
  await expect(waiting).rejects.toThrow('aborted')
  expect(await job({ action: 'list' })).toContain('[Running]')
})

test('one job too many is refused before approval, and only the last ended jobs are kept', async () => {
  const { start, job, context } = setUp()
  const ids: (string | undefined)[] = []
  while (ids.length <= MAX_ENDED_JOBS) {
    const round = await Promise.all(Array.from({ length: MAX_RUNNING_JOBS }, () => start('sleep 600')))
    const extra = prepareTool(shellExecuteTool, { command: 'sleep 600', background: true }, context)
    await expect(extra).rejects.toThrow('Stop one with shell_job')
    await Promise.all(round.map(({ id }) => job({ action: 'stop', id })))
    ids.push(...round.map(({ id }) => id))
  }
  const kept = context.jobs.list().map(({ id }) => id)
  expect(kept).toHaveLength(MAX_ENDED_JOBS)
  expect(kept).toEqual(expect.arrayContaining(ids.slice(MAX_RUNNING_JOBS)))
})

test.each([
  [{ action: 'read' }, /needs the job's id/],
  [{ action: 'stop', id: 1 }, /no job "1".*Its jobs are: none/],
])('%j gets a clear answer', async (args, message) => {
  await expect(setUp().job(args)).rejects.toThrow(message)
})
