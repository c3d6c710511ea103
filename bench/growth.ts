import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { measureFiles } from './growth/files'
import { measureOutput } from './growth/output'
import { measureReplies } from './growth/replies'
import { measureSessions } from './growth/sessions'
import { measureSteps } from './growth/steps'

const PARTS = {
  steps: measureSteps,
  sessions: measureSessions,
  files: measureFiles,
  output: measureOutput,
  replies: measureReplies,
}

const chosen = process.env.LOOM_BENCH_PARTS?.split(',') ?? Object.keys(PARTS)
for (const [name, measure] of Object.entries(PARTS)) {
  if (!chosen.includes(name)) continue
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'loom-growth-')))
  await measure(folder).finally(() => rmSync(folder, { recursive: true, force: true }))
}
