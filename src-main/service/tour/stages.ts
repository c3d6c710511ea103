import type { ToolResult } from '@shared/messages'
import { hasChangedFiles, type TourStage } from '@shared/tour'
import { DRAFTS, INVITATION, PLAN, SAMPLE } from './sample'
import { type Call, type Move, type Scene, shows } from './scene'

const WRONG_TIME = 'Saturday at noon'
const RIGHT_TIME = 'Saturday at 3 pm'
const SAMPLE_DRAFTS = Object.keys(SAMPLE).filter((path) => path.startsWith(`${DRAFTS}/`))

const LIST: Call = { name: 'list_directory', arguments: { path: DRAFTS } }
const READ: Call[] = [PLAN, INVITATION].map((path) => ({ name: 'read_file', arguments: { path } }))
const EDIT: Call = {
  name: 'edit_file',
  arguments: { path: INVITATION, old_string: WRONG_TIME, new_string: RIGHT_TIME },
}
/** The same words work in bash and in PowerShell. */
const DELETE: Call = { name: 'shell_execute', arguments: { command: `rm -r ${DRAFTS}` } }

const FAREWELL =
  'That is the tour. To work on files of your own, **choose a model**: one on this computer, or a hosted one.'

/** Each stage looks first, and says only what a result shows. */
export const STAGES: Record<TourStage, (scene: Scene) => Move> = { read, edit, delete: clearOut, check }

function read({ seen }: Scene): Move {
  if (seen.length === 0) {
    return {
      text: 'Welcome. I am a **script**, not a model: my words are written in advance. What I do is real, and happens in a copy of a sample folder.',
      calls: [...READ, LIST],
    }
  }
  const finding = timesDiffer(seen)
    ? 'These are notes for a street picnic, and they disagree: the plan says **3 pm**, but the invitation says **noon**.'
    : 'I did not find the slip in the invitation that my script expects.'
  return { text: `${finding}\n\nEach line above is one thing that I did. Click one to see what came of it.` }
}

function edit({ action, seen }: Scene): Move {
  if (action) return { text: afterEdit(action) }
  if (seen.length === 0) return { text: 'First I check what the files say now.', calls: READ }
  if (timesDiffer(seen)) {
    return {
      text: 'Here is my correction. The red line goes, and the green one takes its place. When Loom asks, you can approve it, deny it, or edit it first.',
      calls: [EDIT],
    }
  }
  return {
    text: shows(seen[1], RIGHT_TIME)
      ? 'The invitation already says 3 pm, so I leave it alone.'
      : 'I did not find the times that my script expects, so I leave the invitation alone.',
  }
}

function afterEdit({ outcome, amended }: ToolResult): string {
  if (outcome === 'denied') return 'The edit was denied, so I changed nothing.'
  if (outcome !== 'ok') return 'The edit did not go through. The line above says why.'
  const what = amended ? 'Loom saved **your version** in place of mine.' : 'I changed noon to 3 pm.'
  return `${what} Edits are listed under **Changes**, where you can take each one back.`
}

function clearOut({ action, seen: [listing] }: Scene): Move {
  if (action) return { text: afterCommand(action) }
  if (!listing) return { text: 'First I see what is there.', calls: [LIST] }
  const drafts = draftsIn(listing)
  if (drafts.length === 0) return { text: 'I find no drafts to clear out.' }
  if (drafts.some((path) => !SAMPLE_DRAFTS.includes(path)))
    return { text: 'The drafts folder holds something of yours, so I leave it alone.' }
  return {
    text: 'This command deletes the whole drafts folder, and skips the bin. These files are only a sample, so it is safe to approve.',
    calls: [DELETE],
  }
}

function afterCommand(command: ToolResult): string {
  if (command.outcome === 'denied')
    return 'The command was denied, so it never ran. To see Undo at work, ask again and approve it.'
  const wayBack = hasChangedFiles(command)
    ? 'Loom saved the files before the command ran, so **Undo** takes it back.'
    : 'Loom recorded no change, so there is nothing to undo.'
  if (command.amended) return `You put **your own command** in place of mine. ${wayBack}`
  if (command.outcome !== 'ok') return `The command failed. Its line above says why. ${wayBack}`
  return `I deleted the drafts without reading them. Was one worth keeping? Models make such mistakes too.\n\n${wayBack}`
}

function check({ seen: [listing] }: Scene): Move {
  if (!listing) return { text: 'Let me look.', calls: [LIST] }
  const found = draftsIn(listing).filter((path) => SAMPLE_DRAFTS.includes(path)).length
  const answer =
    found === SAMPLE_DRAFTS.length
      ? `Yes, all ${found} drafts are there, and one of them is the lemon cake recipe.`
      : `I find ${found} of the ${SAMPLE_DRAFTS.length} drafts. What a command deleted can be brought back under **Changes**.`
  return { text: `${answer}\n\n${FAREWELL}` }
}

function timesDiffer([plan, invitation]: ToolResult[]): boolean {
  return shows(plan, RIGHT_TIME) && shows(invitation, WRONG_TIME)
}

function draftsIn({ outcome, text }: ToolResult): string[] {
  return outcome === 'ok' ? text.split('\n').filter((line) => line.startsWith(`${DRAFTS}/`)) : []
}
