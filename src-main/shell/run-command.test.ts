import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { tempFolder } from '../testing/temp'
import { stillRunning, STUBBORN_CHILDREN } from './testing/processes'

test.each([
  ['', []],
  [', also while another of its children holds the terminal open', ['bystander']],
  [', also where the user could type to it', ['bystander', 'attended']],
  [', also in the sandbox', ['sandbox']],
])('a command does not outlive a Loom that is killed%s', async (_name, flags) => {
  const cwd = tempFolder()
  const script = join(import.meta.dirname, 'testing', 'host.mjs')
  const command = `${STUBBORN_CHILDREN} trap '> cleaned' TERM; echo ready; wait`
  const host = spawn(process.execPath, [script, command, ...flags], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  onTestFinished(() => void host.kill('SIGKILL'))
  const bystander = Number(await once(host.stdout, 'data'))
  if (bystander) onTestFinished(() => void process.kill(bystander))
  expect(stillRunning(cwd)).toHaveLength(5)

  host.kill('SIGKILL')
  await vi.waitFor(() => expect(stillRunning(cwd)).toEqual([]), { interval: 200 })
  expect(existsSync(join(cwd, 'cleaned'))).toBe(true)
})
