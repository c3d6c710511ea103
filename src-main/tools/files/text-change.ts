import { type Hunk, type LeftOut, withoutHunks } from '@shared/hunks'
import { LoomError } from '../../errors'
import { diffText } from '../../workspace/diff'
import { hashBytes } from '../../workspace/file-state'
import { withEnding } from '../../workspace/lines'
import { encodeText } from '../../workspace/text'
import type { Action, ToolOutput } from '../tool'
import { endingsIn, withEndingsOf } from '../../workspace/endings'
import { describeAmendment } from './amendment'
import { type Knowledge, seenAfterWrite } from './knowledge'
import { requireEditableSize, type TextFile } from './text-file'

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

/** What the user has made of a proposal. */
interface Version {
  /** With the endings that it will have. */
  approved: string
  /** The proposal with what they typed into it, and still with all of its hunks. */
  typed: string
  leftOut: LeftOut[]
}

/** The preview, the write and the result, all from one text. */
export async function textChange(file: TextFile, proposal: Proposal, version?: Version): Promise<Action> {
  const approved = version?.approved ?? proposal.text
  const { absolute, display, state } = file
  const bytes = await encodeText(approved, file.encoding)
  requireEditableSize(bytes.length, `The new content of ${display}`)
  const old = state.type === 'file' ? state : undefined
  const unchanged = old?.bytes.equals(bytes) ?? false
  const before = await plain(file.text)

  async function withVersion(text: string, typed: string, leftOut: LeftOut[]): Promise<Action> {
    if ((await plain(text)) === (await plain(proposal.text))) return textChange(file, proposal)
    const style = endingsIn(file.text).length > 0 ? file.text : proposal.text
    return textChange(file, proposal, { approved: await withEndingsOf(style, text), typed, leftOut })
  }

  return {
    preview: { type: 'edit', path: display, before: old ? before : null, after: await plain(approved) },
    writes: unchanged
      ? []
      : [{ path: absolute, before: state, after: { type: 'file', bytes, mode: old?.mode } }],

    async amend(edited) {
      return withVersion(edited, await plain(edited), [])
    },

    async divide(edited: string, rejected: Hunk[]) {
      const typed = await plain(edited)
      const rest = withoutHunks(before, typed, rejected)
      if (!rest) throw new LoomError('invalid_input', 'The rejected hunks overlap, or lie outside the texts.')
      return rest.text === before ? undefined : withVersion(rest.text, typed, rest.leftOut)
    },

    async run(): Promise<ToolOutput> {
      const diff = await diffText(file.text, approved)
      const room = proposal.room - [display, ...proposal.notes].join('\n').length
      const amendment =
        version && (await describeAmendment({ ...version, proposed: await plain(proposal.text), diff }, room))
      const rejected = version?.leftOut.length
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
        ...(rejected && { rejected_hunks: rejected }),
        seen: hash === undefined ? [] : [{ path: absolute, hash }],
      }
    },
  }
}

function plain(text: string): Promise<string> {
  return withEnding(text, '\n')
}
