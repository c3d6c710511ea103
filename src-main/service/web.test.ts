import { expect, test } from 'vitest'
import { loom as runCli } from '../cli/testing/run-cli'
import { redirect, reply, site } from '../tools/web/testing/site'
import { startLoom } from './testing/driver'
import { createFixture } from './testing/fixture'

const fetchCall = (url: string) => ({ name: 'web_fetch', arguments: { url } })

test('in auto mode too, each private server on the way is asked about, once', async () => {
  const other = await site({ '/': reply('Secret') })
  const first = await site({ '/': redirect('/next'), '/next': redirect(other.url) })
  const { loom, resultsSent } = await startLoom({ mode: 'auto' })
  await loom.begin([fetchCall(first.url)])
  const call = await loom.approval()
  expect(first.requests).toEqual([])
  await loom.answer(call, { approved: true })
  const onward = await loom.approval()
  expect(onward.title).toContain(`:${other.port}`)
  await loom.answer(onward, { approved: false })
  await loom.next('turn_ended')

  expect(resultsSent()).toEqual([expect.stringMatching(/was not fetched.*denied/)])
  expect([loom.prompts, first.requests.length, other.requests.length]).toEqual([2, 2, 0])
})

test('the built command finds its parsers and grammars', async () => {
  const { url } = await site({ '/html/': reply('<a class="result__a" href="https://a.test">Wool</a>') })
  const fixture = await createFixture({
    files: { 'a.go': 'package a\nfunc Weave() {}' },
    web: { search_url: url },
  })
  const calls = [
    { name: 'web_search', arguments: { query: 'wool' } },
    { name: 'analyze_code', arguments: { path: 'a.go' } },
  ]
  fixture.server.script({ calls }, { text: 'Done.' })
  await runCli(fixture, ['cowork', '-p', 'Go', '--permission-mode', 'auto'])
  expect(fixture.resultsSent()).toEqual([
    expect.stringContaining('1. Wool'),
    expect.stringContaining('2\tfunc Weave()'),
  ])
})
