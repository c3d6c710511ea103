import { expect, test } from 'vitest'
import { matching } from './matching'

const COMMANDS = [
  { label: 'Use audit', detail: 'A new look at a task' },
  { label: 'Renew the task' },
  { label: 'New task' },
]

test.each([
  ['', ['Use audit', 'Renew the task', 'New task']],
  [' NEW t', ['New task', 'Renew the task', 'Use audit']],
  ['look use', ['Use audit']],
  ['new folder', []],
])('typing %j lists %j', (typed, labels) => {
  expect(matching(COMMANDS, typed).map(({ label }) => label)).toEqual(labels)
})
