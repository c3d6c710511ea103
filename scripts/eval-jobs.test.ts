import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../src-main/testing/temp'
import { type Job, judge } from '../eval/job'
import { JOBS } from '../eval/jobs'

const named = (name: string): Job => JOBS.find((job) => job.name === name)!

function verdict(name: string, answer: string, files: Record<string, string> = {}) {
  const job = named(name)
  const workspace = tempFolder(job.files)
  for (const [path, text] of Object.entries(files)) writeFileSync(join(workspace, path), text)
  return judge(job, workspace, answer)
}

test.each(JOBS)('$name is not passed by doing nothing, nor by repeating the request', ({ name, turns }) => {
  expect(verdict(name, '')).toEqual(expect.any(String))
  expect(verdict(name, turns.join('\n'))).toEqual(expect.any(String))
})

test.each([
  ['csv-sum', 'The sum is **4,338.59**.', true],
  ['csv-sum', '14338.59', false],
  ['count-files', 'There are 13.', true],
  ['count-files', '130, or 1.13, or 13.5', false],
  ['find-definition', 'In `src/lib/misc.js`.', true],
  ['find-definition', 'In misc.json', false],
])('the answer to %s "%s" passes: %s', (name, answer, passes) => {
  expect(verdict(name, answer) === undefined).toBe(passes)
})

test.each([
  ['read-file', { 'notes.txt': '4417' }, 'notes.txt was to be left alone.'],
  [
    'crlf-file',
    { 'printer.ini': '[printer]\nname=Hall\ncopies=1\ncolour=no\nduplex=yes\n' },
    'printer.ini holds',
  ],
  ['word-document', { 'notice.docx': 'Lift repairs. Please use the stairs.' }, 'is not a Word document'],
  ['fix-bug', { 'stats.js': 'exports.average = () => 4' }, 'average([9, 1]) gives 4.'],
  ['fix-bug', { 'stats.js': 'exports.average = (' }, 'average([2, 4, 6]) fails: '],
  ['fix-bug', { 'stats.js': 'exports.average = () => process.pid' }, 'process is not defined'],
])('%s fails with %j', (name, files, reason) => {
  expect(verdict(name, '4417', files)).toContain(reason)
})
