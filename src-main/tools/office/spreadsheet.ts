import { hashBytes } from '../../workspace/file-state'
import { defineReadingTool, defineWritingTool } from '../files/file-tool'
import { seenAfterRead } from '../files/knowledge'
import { pageRoom } from '../files/room'
import { refusal } from '../refusal'
import { type Action, defineTool, type ToolContext, type ToolOutput } from '../tool'
import { contentOf, type OfficeFile, openFile, requireRead } from './office-file'
import { SpreadsheetArguments } from './sheet/arguments'
import { saveAction } from './sheet/save-action'

type Args = SpreadsheetArguments

const VERBS = { read: 'Read', query: 'Query', create: 'Write', add_rows: 'Add rows to', update: 'Update' }

/** An argument that an action would ignore is refused, as the result would not be what was asked for. */
const ONLY_FOR: [keyof Args, Args['action'][]][] = [
  ['rows', ['create', 'add_rows']],
  ['set', ['update']],
  ['where', ['query', 'update']],
  ['group_by', ['query']],
  ['aggregate', ['query']],
  ['sort', ['query']],
  ['save_to', ['query']],
  ['limit', ['read', 'query']],
]

const declaration = {
  name: 'spreadsheet',
  description:
    'Query, sum, create or edit .xlsx, .csv and .tsv files. Use query to filter, group and sum. ' +
    'Strings stay text: give numbers as numbers, a date as {"date":"2024-03-01"}, a formula as {"formula":"B{row}*2"}.',
  parameters: SpreadsheetArguments,
  title: ({ action, path, save_to }: Args) => `${VERBS[action]} ${path}${save_to ? ` into ${save_to}` : ''}`,
}

const reading = defineReadingTool({ ...declaration, read: look })
const writing = defineWritingTool({ ...declaration, prepare: prepareWrite })

export const spreadsheetTool = defineTool({
  ...writing,
  access: (args) => ({
    paths: args.save_to ? [args.path, args.save_to] : [args.path],
    ...(onlyReads(args) && { effects: reading.effects }),
  }),
  async prepare(args, context) {
    for (const [name, actions] of ONLY_FOR) {
      const given = args[name]
      if ((Array.isArray(given) ? given.length > 0 : given) && !actions.includes(args.action)) {
        throw refusal(`${name} goes with the action ${actions.join(' or ')}, not with ${args.action}.`)
      }
    }
    return (onlyReads(args) ? reading : writing).prepare(args, context)
  },
})

function onlyReads({ action, save_to }: Args): boolean {
  return action === 'read' || (action === 'query' && !save_to)
}

async function look(args: Args, context: ToolContext): Promise<ToolOutput> {
  const file = await openFile(args.path, context)
  const content = await contentOf(file, context)
  const task = args.action === 'read' ? 'readPage' : 'queryPage'
  const { text, details, seen } = await context.offload('office', task, content, args, pageRoom(context))
  if (!seen) return { text, details, summary: `Queried ${file.display}` }

  const hash = seenAfterRead(await context.seenHash(file.absolute), {
    hash: await hashBytes(content.bytes),
    totalLines: seen.total,
    lines: Array.from({ length: Math.max(0, seen.last - seen.first + 1) }, (_, index) => seen.first + index),
  })
  return { text, details, summary: `Read ${file.display}`, seen: [{ path: file.absolute, hash }] }
}

async function prepareWrite(args: Args, context: ToolContext): Promise<Action> {
  const file = await openFile(args.path, context)
  if (args.action === 'add_rows' || args.action === 'update') {
    if (args.set?.some(({ cell }) => cell !== undefined)) requireKnownPlaces(file)
    return saveAction(
      file,
      await context.offload('office', 'revise', await contentOf(file, context), args),
      context,
    )
  }

  const output = args.save_to ? await openFile(args.save_to, context) : file
  if (args.save_to && output.absolute === file.absolute)
    throw refusal('save_to must be another file than path.')
  const target = {
    name: output.display,
    bytes: output.state.type === 'file' ? output.state.bytes : undefined,
  }
  const creation = args.save_to
    ? await context.offload('office', 'saveQuery', await contentOf(file, context), target, args)
    : await context.offload('office', 'create', target, args)
  if (creation.replaces) requireRead(output)
  return saveAction(
    creation.replaces ? { ...output, knowledge: { type: 'current' } } : output,
    creation,
    context,
  )
}

/** Rows may have moved since the model saw them. */
function requireKnownPlaces({ display, knowledge }: OfficeFile): void {
  if (knowledge.type !== 'outdated' || knowledge.firstUnseenLine > 1) return
  throw refusal(
    `${display} has changed since you read it, so an address may mean another cell now. ` +
      'Read it again from its start, or choose the rows with where.',
  )
}
