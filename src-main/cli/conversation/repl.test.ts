import { expect, test } from 'vitest'
import { FOREVER, gate } from '../../../e2e/model-server/gate'
import { call, createFixture } from '../../service/testing/fixture'
import { loom } from '../testing/run-cli'
import { openTerminal } from '../testing/terminal'

test('y approves a diff, a always allows a command, and n gives a reason', async () => {
  const fixture = await createFixture({ files: { 'a.txt': 'one\n' } })
  fixture.write('answer.sh', 'echo $((6*7))')
  const calls = [call.edit('a.txt', 'one', 'two'), call.shell('sh answer.sh'), call.shell('sh answer.sh')]
  fixture.server.script({ calls: [...calls, call.delete('a.txt')] }, { text: 'All done.' })
  const { answers, sees, exit } = openTerminal(fixture)
  await answers('›', 'Go')
  await sees('+two')
  await answers('Allow?', 'y')
  await answers('Allow?', 'a')
  await sees('│ 42')
  await sees('│ 42')
  await answers('Allow?', 'n keep it')
  await sees('All done.')
  await answers('›', '/exit')
  await sees('loom cowork --resume')
  expect(await exit).toBe(0)
  expect(fixture.read('a.txt')).toBe('two\n')
  expect(fixture.resultsSent().at(-1)).toContain('keep it')
})

test('a line begun before an approval appears is a message, not its answer', async () => {
  const fixture = await createFixture()
  const { held, open } = gate()
  fixture.server.script({ text: 'Working', hold: held, calls: [call.write('a.txt', 'a')] }, { text: 'Fine.' })
  const { answers, type, sees } = openTerminal(fixture)
  await answers('›', 'Go')
  await sees('Working')
  type('yes')
  await sees('yes')
  open()
  const id = String((await loom(fixture, ['sessions', '--json'])).json[0]?.id)
  expect((await loom(fixture, ['changes', id, '--json'])).json).toEqual([])
  type('\r')
  await answers('Allow?', 'n')
  await sees('Fine.')
  expect(fixture.read('a.txt')).toBeUndefined()
  expect(fixture.server.requests[1]!.messages.at(-1)).toMatchObject({ role: 'user', text: 'yes' })
})

test('the edits of a step take a line each, in their order', async () => {
  const fixture = await createFixture({ files: { a: 'one\ntwo\nthree\n' } })
  const calls = [call.edit('a', 'one', '1'), call.edit('a', 'two', '2'), call.write('b', '3')]
  fixture.server.script({ calls }, { text: 'Done.' })
  await loom(fixture, ['cowork'], 'Go\nn\ny\nn keep it\n')
  expect(fixture.read('a')).toBe('one\n2\nthree\n')
  expect(fixture.resultsSent()[2]).toContain('keep it')
})

test('from a pipe, each line waits for its question or turn, and the end of input denies', async () => {
  const fixture = await createFixture()
  const question = { name: 'ask_user', arguments: { question: 'Which?', options: ['Red', 'Blue'] } }
  fixture.server.script(
    { calls: [call.write('a.txt', 'a'), question] },
    { text: 'First done.' },
    { calls: [call.write('b.txt', 'b')] },
    { text: 'Second done.' },
  )
  const { code, stdout } = await loom(fixture, ['cowork'], 'One\ny\n2\n/model other\nTwo\n')
  expect(code).toBe(0)
  expect(stdout).toMatch(/First done\..*Second done\./s)
  expect([fixture.read('a.txt'), fixture.read('b.txt')]).toEqual(['a', undefined])
  expect(fixture.resultsSent().slice(1)).toEqual([
    'The user answered: Blue',
    expect.stringContaining('Nobody'),
  ])
  expect(fixture.server.requests.at(-1)?.format).toBe('anthropic')
})

test('a path is an answer, a reason keeps its first word, and a pipe gets the exit code of a failure', async () => {
  const fixture = await createFixture()
  const question = { name: 'ask_user', arguments: { question: 'Which route?' } }
  fixture.server.script({ calls: [question, call.write('a.txt', 'a')] }, { error: { status: 401 } })
  expect((await loom(fixture, ['cowork'], 'Go\n/api\nno new files\n/exit\n')).code).toBe(1)
  expect(fixture.resultsSent()).toEqual([
    'The user answered: /api',
    expect.stringContaining(': no new files'),
  ])
})

test('Esc stops, a paste is one message, Tab completes a command, and Ctrl+D leaves a long diff unrun', async () => {
  const fixture = await createFixture({
    files: {
      '.loom/commands/review.md': '---\ndescription: Look for faults\n---\nReview $ARGUMENTS closely.',
    },
  })
  const content = `${'line\n'.repeat(600)}${'x'.repeat(900)} the very end\n`
  fixture.server.script(
    { text: 'Streaming', hold: FOREVER },
    { text: 'Got it.' },
    { text: 'Reviewed.' },
    { calls: [call.write('a.txt', content)] },
    { text: 'Printed.' },
  )
  const { answers, type, sees, exit } = openTerminal(fixture)
  await answers('›', 'Go')
  await sees('Streaming')
  type('\u001b')
  await sees('Stopped.')
  await sees('›')
  type('first\rsecond\r')
  await sees('Got it.')
  await sees('›')

  type('/help\r')
  await sees('Look for faults')
  await sees('›')
  type('/rev\t')
  await sees('iew')
  type('a\tb\r')
  await sees('Reviewed.')
  await sees('›')

  type('/review\r')
  await sees('the very end')
  await sees('Allow?')
  type('\u0004')
  expect(await exit).toBe(0)
  expect(fixture.read('a.txt')).toBeUndefined()

  await loom(fixture, ['cowork', '-p', '/review c'])
  expect(fixture.server.requests.map(({ messages }) => messages.at(-1)?.text)).toEqual([
    'Go',
    'first\nsecond',
    'Review a\tb closely.',
    'Review  closely.',
    'Review c closely.',
  ])
})
