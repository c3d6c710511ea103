import type { ErrorInfo } from '@shared/errors'
import { type AttachedFile, type Image, MAX_FILES, MAX_IMAGES } from '@shared/messages'
import { hasContent } from '@shared/outgoing'
import { create } from 'zustand'
import type { Recall } from './recall'

export interface Content {
  text: string
  images: Image[]
  files?: AttachedFile[]
}

export interface Draft extends Required<Content> {
  /** How many pastes, drops or picks are still being read. */
  preparing: number
  error: string | null
  /** The engine's refusal, where that is what `error` tells of. */
  failure?: ErrorInfo
  /** What became of a waiting message. Unlike an error, it outlasts typing. */
  note: string | null
  /** Set once the arrows have brought back an earlier message. */
  recall: Recall | null
}

export const NO_CONTENT: Required<Content> = { text: '', images: [], files: [] }
export const EMPTY_DRAFT: Draft = { ...NO_CONTENT, preparing: 0, error: null, note: null, recall: null }

interface DraftsState {
  /** By session id, by workspace for a session that is not stored yet, or by some words for a dialog. */
  drafts: Record<string, Draft>
  /** Counts the messages sent from this window. */
  sent: number
}

export const useDrafts = create<DraftsState>(() => ({ drafts: {}, sent: 0 }))

export function draftOf(key: string): Draft {
  return useDrafts.getState().drafts[key] ?? EMPTY_DRAFT
}

/** Draws again only when what `select` gives has changed. */
export function useDraft<Value>(key: string, select: (draft: Draft) => Value): Value {
  return useDrafts(({ drafts }) => select(drafts[key] ?? EMPTY_DRAFT))
}

export function hasDraft(draft: Draft = EMPTY_DRAFT): boolean {
  return hasContent(draft) || draft.preparing > 0
}

export function clearDraftErrors(): void {
  for (const [key, { error }] of Object.entries(useDrafts.getState().drafts)) {
    if (error !== null) editDraft(key, { error: null })
  }
}

export function editDraft(key: string, patch: Partial<Draft>): void {
  const draft = { ...draftOf(key), ...('error' in patch && { failure: undefined }), ...patch }
  useDrafts.setState(({ drafts }) => ({ drafts: { ...drafts, [key]: draft } }))
}

/** Puts a message in front of what the draft holds, and drops nothing of either. */
export function returnToDraft(key: string, message: Content, error: string | null = null): void {
  const draft = draftOf(key)
  const images = [...message.images, ...draft.images]
  const files = [...(message.files ?? []), ...draft.files]
  const excess = excessOf({ images, files })
  editDraft(key, {
    text: [message.text, draft.text].filter(Boolean).join('\n'),
    images,
    files,
    error: error ?? (excess && `${excess} Remove some.`),
  })
}

/** The limit that these are past, if any. */
export function excessOf({ images, files }: Pick<Draft, 'images' | 'files'>): string | null {
  if (images.length > MAX_IMAGES) return `A message takes ${MAX_IMAGES} images at most.`
  return files.length > MAX_FILES ? `A message takes ${MAX_FILES} files at most.` : null
}
