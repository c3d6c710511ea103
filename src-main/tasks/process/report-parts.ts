import { deliverablesOf, type ProcessDefinition } from '@shared/process-definition'
import type { TaskFile, TaskView } from '@shared/tasks'
import { code } from '../../workspace/markdown-text'
import { recordedAs } from '../verify/files'

const DELIVERABLE_WORDS: Record<TaskFile['kind'], string> = {
  create: 'written',
  modify: 'replaced an earlier file',
  delete: 'deleted',
}

export interface RunProcess {
  definition: ProcessDefinition
  /** The deliverables that were there before. Undefined where the task never came as far as planning. */
  earlier: string[] | undefined
}

/** What the run did to each deliverable, by its record of changes. */
export function deliverableLines(
  { subtasks, files, undone }: Omit<TaskView, 'report'>,
  { definition, earlier }: RunProcess,
): string[] {
  if (!earlier) return []
  return deliverablesOf(definition).map(({ path, phase }) => {
    const status = subtasks.find(({ id }) => id === phase)?.status ?? 'replaced'
    const kind = files.find((file) => file.path === recordedAs(path))?.kind
    // A command can write where no snapshot looks. The phase's check has seen the file all the same.
    const unrecorded =
      status === 'completed' && !undone.includes(phase) ? 'there when its phase passed' : 'not written'
    const untouched = earlier.includes(path) ? 'left from before, and not changed by this run' : unrecorded
    const doubt = status === 'replaced' ? 'is not in the plan' : 'has not passed'
    const facts = [
      kind ? DELIVERABLE_WORDS[kind] : untouched,
      status !== 'completed' && `its phase ${code(phase)} ${doubt}`,
    ]
    return `- ${code(path)}: ${facts.filter(Boolean).join('; ')}`
  })
}
