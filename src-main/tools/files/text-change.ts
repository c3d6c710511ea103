import type { TextDiff } from '@shared/changes'
import { diffText } from '../../workspace/diff'
import { hashBytes } from '../../workspace/file-state'
import { toLf } from '../../workspace/lines'
import { encodeText } from '../../workspace/text'
import type { Action, ToolOutput } from '../tool'
import { endingsIn, withEndingsOf } from './endings'
import { requireEditableSize, type TextFile } from './text-file'

const MAX_SHOWN_AMENDMENT = 20_000

export interface Proposal {
  /** The file's whole new text, with the endings that it will have. */
  text: string
  verb: 'Created' | 'Overwrote' | 'Edited'
  /** Sentences for the model. */
  notes: string[]
  /** Whether the model knows all of the new text. */
  known: boolean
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
    preview: { type: 'edit', path: display, before: old ? toLf(file.text) : null, after: toLf(approved) },
    writes: unchanged
      ? []
      : [{ path: absolute, before: state, after: { type: 'file', bytes, mode: old?.mode } }],

    async amend(edited) {
      if (toLf(edited) === toLf(proposal.text)) return textChange(file, proposal)
      const style = endingsIn(file.text).length > 0 ? file.text : proposal.text
      return textChange(file, proposal, await withEndingsOf(style, edited))
    },

    async run(): Promise<ToolOutput> {
      const diff = await diffText(file.text, approved)
      const amendment =
        approved === proposal.text ? undefined : await describeAmendment(proposal.text, approved)
      const outcome = unchanged
        ? `No change: ${display} already has this content.`
        : `${proposal.verb} ${display} (+${diff.added} -${diff.removed}).`
      // A model that has not been shown all of the user's version still knows only its own.
      const knownBytes = amendment?.partial ? await encodeText(proposal.text, file.encoding) : bytes
      return {
        text: [outcome, ...proposal.notes, ...(amendment ? [amendment.text] : [])].join('\n'),
        summary: unchanged ? `Left ${display} unchanged` : `${proposal.verb} ${display}`,
        details: unchanged ? undefined : { type: 'diff', path: display, diff },
        seen: proposal.known ? [{ path: absolute, hash: await hashBytes(knownBytes) }] : [],
      }
    },
  }
}

async function describeAmendment(
  proposed: string,
  approved: string,
): Promise<{ text: string; partial: boolean }> {
  const diff = await diffText(toLf(proposed), toLf(approved))
  const patch = patchOf(diff)
  const partial = diff.truncated || patch.length > MAX_SHOWN_AMENDMENT
  const text = partial
    ? 'The user changed your proposal a lot before approving it. Read the file to see their version.'
    : `The user changed your proposal before approving it. Keep their changes:\n${patch}`
  return { text, partial }
}

function patchOf({ hunks }: TextDiff): string {
  return hunks.flatMap((hunk) => [`@@ line ${hunk.new_start} @@`, ...hunk.lines]).join('\n')
}
