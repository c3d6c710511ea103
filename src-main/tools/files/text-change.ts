import type { TextDiff } from '@shared/changes'
import { diffText } from '../../workspace/diff'
import { hashBytes } from '../../workspace/file-state'
import { withEnding } from '../../workspace/lines'
import { encodeText } from '../../workspace/text'
import type { Action, ToolOutput } from '../tool'
import { endingsIn, withEndingsOf } from '../../workspace/endings'
import { type Knowledge, seenAfterWrite } from './knowledge'
import { requireEditableSize, type TextFile } from './text-file'

const MAX_SHOWN_AMENDMENT = 20_000

export interface Proposal {
  /** The file's whole new text, with the endings that it will have. */
  text: string
  verb: 'Created' | 'Overwrote' | 'Edited'
  /** Sentences for the model. */
  notes: string[]
  /** What the model knows of the new text. */
  knowledge: Knowledge
  /** For the result's text. Changes by the user that do not fit in it are not known to the model. */
  room: number
}

/** The preview, the write and the result, all from one text. `approved` differs where the user changed it. */
export async function textChange(
  file: TextFile,
  proposal: Proposal,
  approved = proposal.text,
): Promise<Action> {
  const { absolute, display, state } = file
  const bytes = await encodeText(approved, file.encoding)
  requireEditableSize(bytes.length, `The new content of ${display}`)
  const old = state.type === 'file' ? state : undefined
  const unchanged = old?.bytes.equals(bytes) ?? false

  return {
    preview: {
      type: 'edit',
      path: display,
      before: old ? await plain(file.text) : null,
      after: await plain(approved),
    },
    writes: unchanged
      ? []
      : [{ path: absolute, before: state, after: { type: 'file', bytes, mode: old?.mode } }],

    async amend(edited) {
      if ((await plain(edited)) === (await plain(proposal.text))) return textChange(file, proposal)
      const style = endingsIn(file.text).length > 0 ? file.text : proposal.text
      return textChange(file, proposal, await withEndingsOf(style, edited))
    },

    async run(): Promise<ToolOutput> {
      const diff = await diffText(file.text, approved)
      const room = proposal.room - [display, ...proposal.notes].join('\n').length
      const amendment =
        approved === proposal.text ? undefined : await describeAmendment(proposal.text, approved, room)
      const outcome = unchanged
        ? `No change: ${display} already has this content.`
        : `${proposal.verb} ${display} (+${diff.added} -${diff.removed}).`
      // A model that has not been shown all of the user's version still knows only its own.
      const knownBytes = amendment?.partial ? await encodeText(proposal.text, file.encoding) : bytes
      const hash = seenAfterWrite(proposal.knowledge, await hashBytes(knownBytes))
      return {
        text: [outcome, ...proposal.notes, ...(amendment ? [amendment.text] : [])].join('\n'),
        summary: unchanged ? `Left ${display} unchanged` : `${proposal.verb} ${display}`,
        details: unchanged ? undefined : { type: 'diff', path: display, diff },
        seen: hash === undefined ? [] : [{ path: absolute, hash }],
      }
    },
  }
}

async function describeAmendment(
  proposed: string,
  approved: string,
  room: number,
): Promise<{ text: string; partial: boolean }> {
  const diff = await diffText(await plain(proposed), await plain(approved))
  const patch = patchOf(diff)
  const partial = diff.truncated || patch.length > Math.min(MAX_SHOWN_AMENDMENT, room)
  const text = partial
    ? 'The user changed your proposal a lot before approving it. Read the file to see their version.'
    : `The user changed your proposal before approving it. Keep their changes:\n${patch}`
  return { text, partial }
}

function plain(text: string): Promise<string> {
  return withEnding(text, '\n')
}

function patchOf({ hunks }: TextDiff): string {
  return hunks.flatMap((hunk) => [`@@ line ${hunk.new_start} @@`, ...hunk.lines]).join('\n')
}
