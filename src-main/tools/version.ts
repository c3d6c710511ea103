import { withoutHunks } from '@shared/hunks'
import type { ApprovalAnswer, Preview } from '@shared/prompts'
import { mergeText } from '../changelog/merge'
import { LoomError } from '../errors'
import type { Action } from './tool'

/** What the user has made of a proposal. With neither field, it is the proposal itself. */
export type Version = Pick<ApprovalAnswer, 'edited' | 'rejected'>

export function isUntouched({ edited, rejected = [] }: Version): boolean {
  return edited === undefined && rejected.length === 0
}

/** Undefined where every hunk is rejected. */
export async function withVersion(proposed: Action, version: Version): Promise<Action | undefined> {
  const { edited, rejected = [] } = version
  const { preview } = proposed
  if (rejected.length > 0) {
    if (!proposed.divide || preview?.type !== 'edit')
      throw new LoomError('invalid_input', 'This call has no hunks to choose from.')
    return proposed.divide(edited ?? preview.after, rejected)
  }
  if (edited === undefined) return proposed
  if (!proposed.amend) throw new LoomError('invalid_input', 'This call can only be approved as it is.')
  return proposed.amend(edited)
}

/** The user's version as one text, for asking again. */
export function draftOf(preview: Preview, { edited, rejected = [] }: Version): string | undefined {
  if (preview.type !== 'edit' || rejected.length === 0) return edited
  return withoutHunks(preview.before ?? '', edited ?? preview.after, rejected)?.text ?? edited
}

export function withDraft(preview: Preview, draft: string | undefined): Preview {
  if (draft === undefined) return preview
  if (preview.type === 'edit') return { ...preview, after: draft }
  return preview.type === 'command' ? { ...preview, command: draft } : preview
}

/** The text that an approved edit gives on top of the file as `now` finds it. */
export async function carryOver(approved: Action, now: Action): Promise<string | undefined> {
  const [from, to] = [approved.preview, now.preview]
  if (from?.type !== 'edit' || to?.type !== 'edit') return undefined
  return (await mergeText(from.before ?? '', to.before ?? '', from.after)).value
}

/** Whether `now` changes the same lines in the same way, though other lines of the file differ. */
export async function changesSameLines(approved: Action, now: Action): Promise<boolean> {
  const [from, to] = [approved.preview, now.preview]
  if (from?.type !== 'edit' || to?.type !== 'edit' || from.before === null || to.before === null) return false
  const merged = await mergeText(from.before, to.before, from.after)
  return !merged.conflict && merged.value === to.after
}
