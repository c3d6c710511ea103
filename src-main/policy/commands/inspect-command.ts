import { loginEnvironment } from '../../shell/environment'
import { Pacer } from '../../workspace/pacer'
import { forgetHiddenFiles } from '../hidden'
import { staysInSandbox } from '../leaving'
import type { Policy } from '../policy'
import { inspectProgram } from './call'
import type { Part } from './part'
import { inspectPowerShell } from './powershell'
import { addPart, stream, type Survey, TooComplex, unclear } from './survey'
import { Walk } from './walk'

/** No shell is given a longer one. */
const MAX_COMMAND = 100_000

/** Takes a command apart, and finds what each part would reach. Nothing of it runs. */
export async function inspectCommand(
  policy: Policy,
  command: string,
  language: 'bash' | 'powershell',
  unsandboxed = false,
): Promise<Part[]> {
  const survey: Survey = {
    policy,
    command,
    environment: await loginEnvironment(),
    parts: [],
    steps: 0,
    chars: 0,
    pacer: new Pacer(),
    git: { settings: [], staged: false },
    remembered: new Map(),
    runScript: (code, world, { input, output, outer, covered }) =>
      walk.script(code, world, { input, output, outer, covered }),
    runCall: (call) => inspectProgram(survey, call),
  }
  const walk = new Walk(survey)
  const world = { cwd: policy.workspace, variables: {}, args: [] }
  const frame = { input: stream(), output: stream(), outer: [] }
  try {
    if (command.length > MAX_COMMAND) throw new TooComplex()
    await (language === 'bash' ? walk.script(command, world, frame) : inspectPowerShell(survey, world, frame))
  } catch (error) {
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error
    addPart(survey, frame, { text: command, concerns: [unclear('is too involved')] })
  }
  if (staysInSandbox(policy, { unsandboxed, parts: survey.parts })) await forgetHiddenFiles(survey)
  return survey.parts
}
