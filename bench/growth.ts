import { measureFiles } from './growth/files'
import { measureOutput } from './growth/output'
import { measureReplies } from './growth/replies'
import { measureSessions } from './growth/sessions'
import { measureSteps } from './growth/steps'
import { inTemporaryFolder } from './workspace'

const PARTS = {
  steps: measureSteps,
  sessions: measureSessions,
  files: measureFiles,
  output: measureOutput,
  replies: measureReplies,
}

const chosen = process.env.LOOM_BENCH_PARTS?.split(',') ?? Object.keys(PARTS)
for (const [name, measure] of Object.entries(PARTS)) {
  if (chosen.includes(name)) await inTemporaryFolder(measure)
}
