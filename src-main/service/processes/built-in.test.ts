import { readdirSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { deliverablesOf } from '@shared/process-definition'
import type { Step } from '../../../e2e/model-server'
import { findProcess } from '../../processes/catalog'
import { tempFolder } from '../../testing/temp'
import { openService } from '../service'
import { call } from '../testing/fixture'
import { startTask } from '../testing/task-driver'
import { submitPlan, submitVerdict } from '../testing/task-script'

test('each built-in process passes its deterministic test, and has a live one', async () => {
  const service = await openService({ home: tempFolder(), interactive: false })
  onTestFinished(() => service.close())
  const { items } = await service.call('processes.list', {})
  expect(items).toHaveLength(8)
  for (const { name } of items)
    expect((await service.call('trials.run', { process: name })).results, name).toMatchObject([
      { mode: 'deterministic', status: 'passed' },
      { mode: 'live', status: 'skipped' },
    ])
})

test('code-review runs to its verdict, and a model that tries cannot change the code', async () => {
  const { definition } = await findProcess('code-review', { home: tempFolder() })
  if (!definition) throw new Error('code-review has errors')
  const deliverables = deliverablesOf(definition)
  const meddling = [
    call.edit('a.js', '1', '2'),
    call.write('a.js', '2'),
    call.delete('a.js'),
    call.shell('echo 2 > a.js'),
  ]
  const phases = deliverables.map(({ phase, path }): [string, Step[]] => [
    phase,
    [
      {
        calls: [
          ...(phase === 'correctness' ? meddling : []),
          { name: 'document_write', arguments: { path, content: 'a.js:1 has `// TODO`.' } },
        ],
      },
      { text: `What ${phase} found.` },
    ],
  ])
  const { task, sent, read, workspace } = await startTask(
    {
      planner: [submitPlan(...definition.phases.map(({ id, depends_on }) => ({ id, depends_on })))],
      verifier: () => submitVerdict(true, 0.95),
      ...Object.fromEntries(phases),
    },
    { files: { 'a.js': 'f(1) // TODO\n' }, request: { process: 'code-review' } },
  )

  expect(await task.ended()).toMatchObject({ status: 'completed', unverified: [] })
  expect(read('a.js')).toBe('f(1) // TODO\n')
  expect(readdirSync(workspace).sort()).toEqual(['a.js', ...deliverables.map(({ path }) => path)].sort())
  const [request] = sent.of('verdict')
  expect(request?.system).toContain('You are a senior engineer')
  expect(request?.tools).toContain('document_write')
  for (const phase of ['correctness', 'security', 'coverage'])
    expect(request?.messages[0]?.text).toContain(`What ${phase} found.`)
  expect(sent.of('verifier')).toHaveLength(1)
})
