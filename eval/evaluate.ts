import { existsSync, mkdirSync, mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Failure } from '../scripts/lib/report.mjs'
import { loomHome } from '../src-main/config/home-path'
import { LoomError } from '../src-main/errors'
import { borrowModel } from './home'
import { type Options, parseOptions, USAGE } from './options'
import { resultLine, scoreLine } from './report'
import { type JobResult, remove, runJob, workspaceIn } from './run-job'
import { type ServedLoom, serveLoom } from './served-loom'

type Print = (line: string) => void

/** `npm run eval`. It only reads the user's home, and runs Loom in a temporary one. */
export async function evaluate(args: string[], print: Print, usersHome = loomHome()): Promise<void> {
  const options = parseOptions(args)
  if (options.help) return print(USAGE)
  if (options.folder && existsSync(workspaceIn(options.folder))) {
    throw new Failure(`${workspaceIn(options.folder)} is in the way. Remove it, or choose another --folder.`)
  }

  const home = mkdtempSync(join(tmpdir(), 'loom-eval-home-'))
  const leftovers = [home]
  const cleanUp = (): void => leftovers.forEach(remove)
  // The home may hold a key, so it goes on Ctrl+C too.
  process.once('exit', cleanUp)
  let loom: ServedLoom | undefined
  try {
    const { name, config } = await borrowModel(usersHome, home, options.model)
    const folder = options.folder ?? mkdtempSync(join(tmpdir(), 'loom-eval-'))
    mkdirSync(folder, { recursive: true })
    leftovers.push(workspaceIn(folder))
    loom = await serveLoom(home)
    print(`Model: ${name} (${config.provider}, ${config.model})\nTranscripts: ${folder}\n`)
    print(`\n${scoreLine(await runJobs(loom, folder, options, print))}`)
  } catch (error) {
    throw error instanceof LoomError ? new Failure(error.message, { cause: error }) : error
  } finally {
    await loom?.close()
    process.off('exit', cleanUp)
    cleanUp()
  }
}

async function runJobs(
  loom: ServedLoom,
  folder: string,
  { jobs, bounds }: Options,
  print: Print,
): Promise<JobResult[]> {
  const sandbox = await loom.call('sandbox.status', {})
  const hasCommands = sandbox.state === 'on'
  if (!hasCommands) print(`Commands are refused, as there is no sandbox. ${sandbox.detail}\n`)
  const results: JobResult[] = []
  for (const job of jobs) {
    if (job.needsCommands && !hasCommands) {
      print(`skip  ${job.name}`)
      continue
    }
    const result = await runJob(loom, job, folder, bounds)
    results.push(result)
    print(resultLine(result))
  }
  return results
}
