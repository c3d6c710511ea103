import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { messageOf } from '@shared/words'

export interface Job {
  name: string
  files: Record<string, string>
  /** What the user says, a message a turn. */
  turns: string[]
  /** Those of `files` that it may change or remove. The rest must stay byte for byte. */
  touches?: string[]
  /** It cannot be done without running a command. */
  needsCommands?: boolean
  check(outcome: Outcome): void
}

class Unmet extends Error {}

export function demand(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new Unmet(otherwise)
}

/** All that a check may look at: the workspace as it was left, and the last reply. */
export class Outcome {
  private readonly workspace: string
  private readonly answer: string

  constructor(workspace: string, answer: string) {
    this.workspace = workspace
    this.answer = answer
  }

  /** As a whole word or number, in any case, and with or without a comma between thousands. */
  says(expected: string): void {
    const words = this.answer.toLowerCase().replace(/(?<=\d),(?=\d{3})/g, '')
    const pattern = new RegExp(
      `(?<![a-z\\d]|\\d\\.)${expected.toLowerCase().replaceAll('.', '\\.')}(?![a-z\\d]|\\.\\d*[1-9])`,
    )
    demand(pattern.test(words), `The answer does not say ${expected}.`)
  }

  bytes(path: string): Buffer {
    const file = join(this.workspace, path)
    demand(existsSync(file) && statSync(file).isFile(), `There is no ${path}.`)
    return readFileSync(file)
  }

  text(path: string): string {
    return this.bytes(path).toString()
  }

  /** Blank space at the end of the file does not count. */
  holds(path: string, expected: string): void {
    const found = this.text(path).trimEnd()
    demand(found === expected.trimEnd(), `${path} holds ${JSON.stringify(found.slice(0, 120))}.`)
  }

  lacks(path: string): void {
    demand(!existsSync(join(this.workspace, path)), `${path} is still there.`)
  }

  /** The model's code runs with no `require`, files or network, and for a second at most. */
  computes(path: string, call: string, expected: unknown): void {
    const source = this.text(path)
    const script = `const module = { exports: {} };
      (function (exports, require) {\n${source}\n})(module.exports, () => ({}));
      String(JSON.stringify(module.exports.${call}))`
    let found: unknown
    try {
      found = runInNewContext(script, Object.create(null) as object, {
        timeout: 1000,
        microtaskMode: 'afterEvaluate',
      })
    } catch (error) {
      throw new Unmet(`${call} fails: ${messageOf(error)}`)
    }
    demand(found === JSON.stringify(expected), `${call} gives ${String(found)}.`)
  }
}

export function plant({ files }: Job, workspace: string): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(workspace, path)), { recursive: true })
    writeFileSync(join(workspace, path), content)
  }
}

/** Why the job is not done. Undefined where it is. */
export function judge(job: Job, workspace: string, answer: string): string | undefined {
  const outcome = new Outcome(workspace, answer)
  try {
    for (const [path, content] of Object.entries(job.files)) {
      demand(job.touches?.includes(path) || outcome.text(path) === content, `${path} was to be left alone.`)
    }
    job.check(outcome)
    return undefined
  } catch (error) {
    if (error instanceof Unmet) return error.message
    throw error
  }
}
