import { type Image, MAX_IMAGES } from '@shared/messages'
import { create } from 'zustand'
import { messageOf } from '@shared/words'
import { prepareImage } from './images'

export interface Content {
  text: string
  images: Image[]
}

export interface Draft extends Content {
  /** How many pastes or picks of images are still being scaled. */
  preparing: number
  error: string | null
}

const TOO_MANY_IMAGES = `A message takes ${MAX_IMAGES} images at most.`

export const EMPTY_DRAFT: Draft = { text: '', images: [], preparing: 0, error: null }

interface DraftsState {
  /** By session id, or by workspace for a session that is not stored yet. */
  drafts: Record<string, Draft>
  /** Counts the messages sent from this window. */
  sent: number
}

export const useDrafts = create<DraftsState>(() => ({ drafts: {}, sent: 0 }))

export function draftOf(key: string): Draft {
  return useDrafts.getState().drafts[key] ?? EMPTY_DRAFT
}

export function hasDraft({ text, images, preparing }: Draft = EMPTY_DRAFT): boolean {
  return text.trim() !== '' || images.length > 0 || preparing > 0
}

export function clearDraftErrors(): void {
  for (const [key, { error }] of Object.entries(useDrafts.getState().drafts)) {
    if (error !== null) editDraft(key, { error: null })
  }
}

export function editDraft(key: string, patch: Partial<Draft>): void {
  useDrafts.setState(({ drafts }) => ({ drafts: { ...drafts, [key]: { ...draftOf(key), ...patch } } }))
}

/** Puts a message in front of what the draft holds, and drops nothing of either. */
export function returnToDraft(key: string, message: Content, error: string | null = null): void {
  const draft = draftOf(key)
  const images = [...message.images, ...draft.images]
  editDraft(key, {
    text: [message.text, draft.text].filter(Boolean).join('\n'),
    images,
    error: error ?? (images.length > MAX_IMAGES ? `${TOO_MANY_IMAGES} Remove some.` : null),
  })
}

export async function attachImages(key: string, files: File[]): Promise<void> {
  editDraft(key, { error: null, preparing: draftOf(key).preparing + 1 })
  for (const file of files) {
    try {
      const image = await prepareImage(file)
      const images = [...draftOf(key).images, image]
      editDraft(key, images.length > MAX_IMAGES ? { error: TOO_MANY_IMAGES } : { images })
    } catch (error) {
      editDraft(key, { error: messageOf(error) })
    }
  }
  editDraft(key, { preparing: draftOf(key).preparing - 1 })
}
