import { LoomError, systemCode } from '../../errors'
import { displayPath } from '../../workspace/paths'
import { defineTool, type Tool, type ToolContext, type ToolOutput } from '../tool'

const NOT_PERMITTED = 'the system denies access. Ask the user to check its permissions.'

const ADVICE: Record<string, string> = {
  EACCES: NOT_PERMITTED,
  EPERM: NOT_PERMITTED,
  ENOENT: 'it does not exist. Check the path with list_directory.',
  EISDIR: 'it is a folder, not a file.',
  ENOTDIR: 'a part of the path is a file, not a folder.',
  ELOOP: 'it leads into a loop of links.',
  ENAMETOOLONG: 'the name is too long. Use a shorter one.',
  EROFS: 'it is on a read-only disk.',
  EBUSY: 'another program has it locked. Ask the user to close it there.',
  EIO: 'the disk could not read it. It may be offline or damaged.',
}

/** A tool that works out writes. System errors reach the model as advice. */
export function defineWritingTool<Args>(tool: Omit<Tool<Args>, 'effects'>): Tool<Args> {
  return defineTool({
    ...tool,
    // A diff, an error or a new name can show what the file holds.
    effects: ['reads', 'writes'],
    prepare: (args, context) => explained(tool.prepare(args, context), context),
  })
}

interface ReadingTool<Args> extends Omit<Tool<Args>, 'effects' | 'prepare'> {
  read(args: Args, context: ToolContext): Promise<ToolOutput>
}

/** A tool that only reads. It looks at nothing before approval, as even an error says what is on the disk. */
export function defineReadingTool<Args>({ read, ...tool }: ReadingTool<Args>): Tool<Args> {
  return defineTool({
    ...tool,
    effects: ['reads'],
    prepare: async (args, context) => ({ run: () => explained(read(args, context), context) }),
  })
}

async function explained<T>(work: Promise<T>, { workspace }: ToolContext): Promise<T> {
  try {
    return await work
  } catch (error) {
    const advice = ADVICE[systemCode(error) ?? '']
    if (!advice || !(error instanceof Error)) throw error
    const path = 'path' in error && typeof error.path === 'string' ? error.path : undefined
    const subject = path === undefined ? 'the file' : displayPath(workspace, path)
    throw new LoomError(
      'tool_failed',
      `Cannot use ${subject === '.' ? 'the workspace' : subject}: ${advice}`,
      { cause: error },
    )
  }
}
