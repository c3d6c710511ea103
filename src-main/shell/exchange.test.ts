import { expect, onTestFinished, test, vi } from 'vitest'
import { tempFolder } from '../testing/temp'
import { runCommand } from './run-command'
import type { Keyboard } from './typist'

/** Runs a command, and answers each of its questions in turn. */
async function answered(command: string, answers: string[], whileAsked = (): void => undefined) {
  const cwd = tempFolder()
  const questions: (string | undefined)[] = []
  let keyboard: Keyboard
  const { output, ended } = await runCommand({
    command,
    cwd,
    timeoutMs: 60_000,
    signal: new AbortController().signal,
    secretVariables: [],
    outputFolder: cwd,
    outputBytes: 1000,
    onOutput: () => undefined,
    opensStdin: true,
    typist: {
      isPresent: () => true,
      offer: (offered) => (keyboard = offered),
      ask({ output }) {
        whileAsked()
        void keyboard.type(answers[questions.length] ?? '', false)
        questions.push(output.split('\n').at(-1))
      },
    },
  })
  return { questions, output, ended }
}

test('a single key leaves no Enter behind for the next question, and the wait is not timed', async () => {
  const now = performance.now.bind(performance)
  let later = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + later)
  onTestFinished(() => clock.mockRestore())
  const command = 'read -n1 -p "Go? " go; echo; read -p "Delete all? " all; echo "[$go $all]"'
  expect(await answered(command, ['y', 'n'], () => void (later += 3_600_000))).toEqual({
    questions: ['Go?', 'Delete all?'],
    output: expect.stringContaining('[y n]'),
    ended: 'exited',
  })
})

test('a question with a time limit is noticed', async () => {
  const { output } = await answered('read -t 30 -p "Name: " name; echo "Hello $name"', ['Ada'])
  expect(output).toContain('Hello Ada')
})
