import { posix } from 'node:path'
import { leavesWorkspace, PlannedSubtask } from '@shared/plan'
import { type ProcessDefinition, splitNote } from '@shared/process-definition'
import type { KeyPath } from '../../config/yaml-source'
import { error, type Fault, warning } from './fault'

const OUTSIDE = 'is outside the workspace. Give a path within it, relative to it'

export function deliverableFaults({ phases, tests }: ProcessDefinition): Fault[] {
  const owners = new Map<string, string>()
  const ofPhases = phases.flatMap(({ id, deliverables }, phase) => {
    const files = deliverables.map((entry) => splitNote(entry).path)
    const faults = files.flatMap((file, index) => {
      const path = ['phases', phase, 'deliverables', index]
      const owner = owners.get(fileKey(file))
      if (owner !== undefined)
        return error(
          path,
          `${file} is a deliverable of "${owner}" already. Give each file to one phase, once`,
        )
      owners.set(fileKey(file), id)
      // It may also be a name without an ending, and a note that ends with a file's name.
      const isInDoubt = file === deliverables[index] && /\s(?:–|--?)\s/.test(file)
      return fileFaults(path, file, isInDoubt)
    })
    const fits = files.includes('') || PlannedSubtask.shape.expected_files.safeParse(files).success
    const tooMany = 'A phase may have 100 deliverables, each with a path of 4,096 characters at most'
    return fits ? faults : [error(['phases', phase, 'deliverables'], tooMany), ...faults]
  })
  const ofTests = tests.flatMap(({ acceptance }, test) =>
    acceptance.deliverables.must_exist.flatMap((file, index) =>
      fileFaults(['tests', test, 'acceptance', 'deliverables', 'must_exist', index], file),
    ),
  )
  return [...ofPhases, ...ofTests]
}

/** The same for two spellings that are one file on any system. */
export function fileKey(file: string): string {
  return plainPath(file).normalize().toLowerCase()
}

/** So that `.\out\a.csv` is the same file on every system. */
export function withPlainPaths(definition: ProcessDefinition): ProcessDefinition {
  const plain = (entry: string): string => {
    const { path } = splitNote(entry)
    return plainPath(path) + entry.slice(path.length)
  }
  return {
    ...definition,
    phases: definition.phases.map((phase) => ({ ...phase, deliverables: phase.deliverables.map(plain) })),
    tests: definition.tests.map(({ acceptance, ...test }) => ({
      ...test,
      acceptance: {
        ...acceptance,
        deliverables: { must_exist: acceptance.deliverables.must_exist.map(plain) },
      },
    })),
  }
}

function plainPath(file: string): string {
  return posix.normalize(file.replaceAll('\\', '/'))
}

function fileFaults(path: KeyPath, file: string, isInDoubt = false): Fault[] {
  if (file === '') return [error(path, 'Expected a file name before the dash')]
  if (leavesWorkspace(file) || leavesWorkspace(plainPath(file))) return [error(path, `${file} ${OUTSIDE}`)]
  if (/\p{Cc}/u.test(file)) return [error(path, 'Expected one file name on one line. Start each with "- "')]
  if (/(^|[\\/])\.?$/.test(file)) return [error(path, `${file} is a folder. Name a file in it`)]
  if (isInDoubt || /[*?]|\.[a-z]\w{1,3}([,:;-]?\s|–)/i.test(file))
    return [
      warning(
        path,
        `"${file}" is taken as one exact file name. A note goes after a dash, as in "a.md — note"`,
      ),
    ]
  return []
}
