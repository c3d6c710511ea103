import { expect, test } from 'vitest'
import type { ToolResult } from '@shared/messages'
import { Repeats } from './repeats'

type Step = Partial<ToolResult> & { args?: unknown }

const read = (args: unknown, text = 'same'): Step => ({ name: 'read_file', args, text })
const badEdit = (args: unknown): Step => ({ name: 'edit_file', args, outcome: 'error' })
const shell = (command: string, exit_code = 0, duration_ms = 5): Step => ({
  name: 'shell_execute',
  args: command,
  outcome: exit_code === 0 ? 'ok' : 'error',
  details: { type: 'command', command, output: '', exit_code, ended: 'exited', duration_ms },
})

/** The step at which the turn is stopped, and why. */
function stop(stepAt: (index: number) => Step) {
  const repeats = new Repeats()
  for (let index = 0; index < 2000; index++) {
    const { args, name = '', ...result } = stepAt(index)
    const stuck = repeats.isStuck(
      [{ type: 'tool_call', id: `${index}`, name, arguments: JSON.stringify(args) }],
      [{ role: 'tool', call_id: `${index}`, name, outcome: 'ok', text: 'same', summary: '', ...result }],
    )
    if (stuck) return [index + 1, repeats.reason.replace('The model made the same ', '')]
  }
  return undefined
}

test.each<[string, (index: number) => Step, number, string]>([
  ['one failing call', (n) => ({ ...badEdit(1), text: `${n} ms` }), 4, 'failing call (edit_file) 4'],
  ['two failing calls in turn', (n) => badEdit(n % 2), 8, 'calls (edit_file) 4'],
  ['three failing calls in turn', (n) => badEdit(n % 3), 12, 'calls (edit_file) 4'],
  [
    'a read and the same failing edit',
    (n) => (n % 2 ? badEdit(1) : read(1)),
    8,
    'calls (read_file, edit_file) 4',
  ],
  [
    'a read and a test that fails alike',
    (n) => (n % 2 ? { ...shell('npm test', 1), text: `1 failed in ${n}.5s` } : read(1)),
    8,
    'calls (read_file, shell_execute) 4',
  ],
  ['a call that keeps giving the same', () => read(1), 20, 'call (read_file) 20'],
  ['a loop after long work', (n) => (n < 100 ? read(n) : badEdit(1)), 104, 'failing call (edit_file) 4'],
  [
    'a wait that never succeeds',
    () => shell('sleep 5; test -e up', 1),
    20,
    'failing call (shell_execute) 20',
  ],
])('%s is stopped', (_, stepAt, step, reason) => {
  expect(stop(stepAt)).toEqual([step, `${reason} times in a row`])
})

test.each<[string, (index: number) => Step]>([
  ['reads of many files', (n) => read(n)],
  ['reads of two files in turn', (n) => read(n % 2)],
  ['reads of a growing log', (n) => read(1, `${n}`)],
  ['waiting for a quiet job', () => ({ name: 'shell_job', args: { wait: 60 } })],
  ['a command that sleeps and looks', () => shell('sleep 0.5; cat status')],
  ['a slow command', () => shell('./status', 0, 3000)],
  ['a sleep between failing looks', (n) => (n % 2 ? shell('test -e up', 1) : shell('sleep 5'))],
  [
    'a failing test between different edits',
    (n) => (n % 2 ? shell('npm test', 1) : { name: 'edit_file', args: n }),
  ],
  [
    'a rebase with one conflict after another',
    (n) =>
      n % 2 ? shell('git add -A') : { ...shell('git rebase --continue', 1), text: `Conflict in commit ${n}` },
  ],
  [
    'a command that silently moves the next file',
    () => ({ ...shell('./next'), recorded: { changes: 2, not_covered: [] } }),
  ],
  ['failing calls that all differ', (n) => badEdit(n)],
])('%s goes on', (_, stepAt) => {
  expect(stop(stepAt)).toBeUndefined()
})
