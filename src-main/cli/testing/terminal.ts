import { spawn } from 'node-pty'
import { expect, onTestFinished, vi } from 'vitest'
import type { Fixture } from '../../service/testing/fixture'
import { CLI } from './run-cli'

export function openTerminal({ home, workspace }: Fixture, args = ['cowork']) {
  const terminal = spawn(process.execPath, [CLI, ...args], {
    cwd: workspace,
    env: { ...process.env, LOOM_HOME: home, LOOM_KEEP_AWAKE: 'off', TERM: 'xterm' },
  })
  let unread = ''
  let exited = false
  terminal.onData((text) => (unread += text))
  const exit = new Promise<number>((resolve) =>
    terminal.onExit(({ exitCode }) => {
      exited = true
      resolve(exitCode)
    }),
  )
  onTestFinished(async () => {
    if (!exited) terminal.kill('SIGKILL')
    await exit
  })
  async function sees(text: string): Promise<void> {
    await vi.waitFor(() => expect(unread).toContain(text))
    unread = unread.slice(unread.indexOf(text) + text.length)
  }
  return {
    exit,
    sees,
    type: (text: string) => terminal.write(text),
    /** Waits for the prompt, types the line, and presses Enter. */
    async answers(prompt: string, line: string) {
      await sees(prompt)
      terminal.write(`${line}\r`)
    },
  }
}
