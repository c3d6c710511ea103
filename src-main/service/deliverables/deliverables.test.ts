import { mkdir, readFile, rm, symlink, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { createCanvas } from '@napi-rs/canvas'
import { expect, test } from 'vitest'
import { DONE, write } from '../../../e2e/support/sample'
import { withDocument } from '../../tools/documents/open-document'
import { startTask } from '../testing/task-driver'
import { submitPlan } from '../testing/task-script'

const REPORT = '# Итог\n\n![Chart](chart.png) ![Far](../far.png)\n'

async function finishedRun() {
  const phases = [{ id: 'all', deliverables: ['quotes.csv — one row a supplier', 'report.md', 'chart.png'] }]
  const started = await startTask(
    {
      planner: [submitPlan({ id: 'all' })],
      all: [
        { calls: [{ name: 'read_file', arguments: { path: 'report.md' } }] },
        write('quotes.csv', 'name,price\nA|B,*3*\n'),
        write('report.md', REPORT),
        DONE,
      ],
    },
    {
      files: { 'report.md': 'Old.\n', 'chart.png': 'Not yet a picture.', 'other.md': 'Other.\n' },
      processes: { 'buy.yaml': { name: 'buy', phases } },
      request: { process: 'buy' },
    },
  )
  const { task } = started
  expect((await task.ended()).status).toBe('completed')
  const list = async () => (await task.service.call('deliverables.list', task.ref)).items
  return { ...started, list, states: async () => (await list()).map(({ state }) => state) }
}

test('deliverables are those that the task began with, and follow undo, redo and later edits', async () => {
  const { task, home, workspace, list, states } = await finishedRun()
  await rm(join(home, 'processes'), { recursive: true })
  expect((await list())[0]).toMatchObject({ path: 'quotes.csv', note: 'one row a supplier', phase: 'all' })
  expect(await states()).toEqual(['written', 'written', 'earlier'])

  await task.service.call('changes.undo', { session_id: task.id })
  expect(await states()).toEqual(['missing', 'earlier', 'earlier'])
  await task.service.call('changes.redo', { session_id: task.id })
  expect(await states()).toEqual(['written', 'written', 'earlier'])

  await writeFile(join(workspace, 'report.md'), 'Mine.\n')
  await writeFile(join(workspace, 'chart.png'), 'Mine.\n')
  expect(await states()).toEqual(['written', 'changed', 'changed'])
})

test('only a deliverable that is a file of the workspace is read', async () => {
  const { task, home, workspace, states } = await finishedRun()
  const preview = (path: string) => task.service.call('deliverables.preview', { ...task.ref, path })
  await Promise.all(['quotes.csv', 'report.md', 'chart.png'].map((name) => rm(join(workspace, name))))
  await symlink(join(home, 'config.yaml'), join(workspace, 'report.md'))
  await mkdir(join(workspace, 'chart.png'))

  expect(await states()).toEqual(['missing', 'refused', 'refused'])
  await expect(preview('quotes.csv')).rejects.toThrow('is not there')
  await expect(preview('report.md')).rejects.toThrow('leads out of the workspace')
  await expect(preview('chart.png')).rejects.toThrow('is not a file')
  await expect(preview('other.md')).rejects.toThrow("not one of this task's deliverables")
  await expect(
    task.service.call('deliverables.export', { ...task.ref, path: 'report.md', format: 'docx' }),
  ).rejects.toThrow('leads out of the workspace')
})

test("an export holds a CSV file's table and the workspace's pictures, and changes no file", async () => {
  const { task, workspace } = await finishedRun()
  await writeFile(join(workspace, 'chart.png'), await createCanvas(4, 4).encode('png'))
  const exported = (path: string, format: 'docx' | 'pdf') =>
    task.service.call('deliverables.export', { ...task.ref, path, format })

  const { file_name, content } = await exported('quotes.csv', 'docx')
  const bytes = Buffer.from(content.type === 'file' ? content.base64 : '', 'base64')
  const { lines } = await withDocument(bytes, 'office', async (word) => word.section(1, {}))
  expect(file_name).toBe('quotes.docx')
  expect(lines.map(({ text }) => text)).toEqual(
    expect.arrayContaining(['| name | price |', '| A\\|B | *3* |']),
  )

  const withPicture = { type: 'page', html: expect.stringContaining('src="data:image/png;base64,') }
  expect(await exported('report.md', 'pdf')).toEqual({
    file_name: 'report.pdf',
    content: withPicture,
    notes: [expect.stringContaining('../far.png was left out')],
  })
  expect((await exported('chart.png', 'pdf')).content).toEqual(withPicture)
  expect(await readFile(join(workspace, 'report.md'), 'utf8')).toBe(REPORT)
})
