import type { DraftChange, PartContent } from '@shared/composer'
import { allPages } from '@shared/page'
import { z } from 'zod'
import { messageOf } from '@shared/words'
import { call, hasCode } from '../client/call'
import { useConnection } from '../client/connection'
import { showError } from '../ui/errors'
import { readKept, writeKept } from '../ui/kept'
import { unsentText } from './recall'
import { draftOf, editDraft, useDrafts } from './store'

/** A crash costs the typing of this long at most. */
const SAVE_EVERY_MS = 300
const PAGE_SIZE = 20
const REFUSALS = ['storage', 'invalid_input', 'internal'] as const
const UNSAVED = 'unsaved-drafts'
/** A session's id or a path, and not the words that stand for a dialog. */
const PLACE = /^[\w-]+$|[/\\]/

/** What the engine was last sent of a draft. A field is missing where that failed. */
interface Sent {
  text?: string
  parts?: string
  /** The parts that it is known to have. */
  stored: Set<string>
}

const writer = newId()
const ids = new WeakMap<PartContent, string>()
const sent = new Map<string, Sent>()
const changed = new Set<string>()
/** By place, the count of a save that is not answered yet. */
const underWay = new Map<string, number>()
/** By place, who waits for a save to succeed. */
const awaited = new Map<string, () => void>()
let count = 0
let savedAt = -Infinity
let timer: number | undefined

/** Brings back what was typed and not sent, and from then on keeps it. Never rejects. */
export async function restoreDrafts(): Promise<void> {
  try {
    const pages = await allPages((query) => call('drafts.list', query), PAGE_SIZE)
    for (const { place, text, parts } of pages.flat()) {
      for (const { id, content } of parts) ids.set(content, id)
      const stored = parts.map(({ id }) => id)
      sent.set(place, { text, parts: stored.join(), stored: new Set(stored) })
      const images = parts.flatMap(({ content }) => ('data' in content ? content : []))
      const files = parts.flatMap(({ content }) => ('text' in content ? content : []))
      editDraft(place, { text, images, files })
    }
  } catch (error) {
    showError(`Your unsent messages did not load. ${messageOf(error)}`)
  }
  followDrafts()
  const unsaved = readKept(sessionStorage, UNSAVED, z.record(z.string(), z.string())) ?? {}
  writeKept(sessionStorage, UNSAVED, undefined)
  for (const [place, text] of Object.entries(unsaved)) editDraft(place, { text })
}

/** Without waiting for a pause, as before a message goes. */
export function saveDraftsNow(): void {
  clearTimeout(timer)
  timer = undefined
  if (useConnection.getState() !== 'open') return
  savedAt = performance.now()
  const places = [...changed]
  changed.clear()
  for (const place of places) void save(place)
}

/** Resolves once the engine has the draft, which after a failure takes until a later save succeeds. */
export function saveDraft(place: string): Promise<void> {
  return new Promise((resolve) => {
    awaited.set(place, resolve)
    // So that it goes even if it has not changed.
    sent.set(place, { stored: new Set(), ...sent.get(place), text: undefined })
    void save(place)
  })
}

function followDrafts(): void {
  useDrafts.subscribe(({ drafts }, before) => {
    for (const key of Object.keys(drafts))
      if (drafts[key] !== before.drafts[key] && PLACE.test(key)) changed.add(key)
    timer ??= window.setTimeout(saveDraftsNow, savedAt + SAVE_EVERY_MS - performance.now())
  })
  useConnection.subscribe(saveDraftsNow)
  for (const type of ['blur', 'beforeunload']) window.addEventListener(type, saveDraftsNow)
  // A reload may cut a request off, or come while the engine is away.
  window.addEventListener('pagehide', () => {
    const unsaved = [...changed, ...underWay.keys()].map((place) => [place, unsentText(draftOf(place))])
    writeKept(sessionStorage, UNSAVED, Object.fromEntries(unsaved))
  })
}

/** Never rejects: the user is told of a failure, and the next save tries again. */
async function save(place: string): Promise<void> {
  const known = sent.get(place) ?? { text: '', parts: '', stored: new Set() }
  sent.set(place, known)
  const change = takeChange(place, known)
  if (change.text === undefined && !change.parts) return
  const order = { writer, count: ++count }
  const { parts } = known
  const onSaved = awaited.get(place)
  underWay.set(place, order.count)
  try {
    const { missing } = await call('drafts.save', { ...change, order })
    onSaved?.()
    if (!change.parts || parts !== known.parts) return
    known.stored = new Set(change.parts.map(({ id }) => id).filter((id) => !missing.includes(id)))
    if (missing.length === 0) return
    // Another window has dropped them.
    known.parts = undefined
    await save(place)
  } catch (error) {
    // Its session has been deleted.
    if (hasCode(error, 'not_found')) return
    sent.set(place, { stored: known.stored })
    changed.add(place)
    // A banner tells of a lost connection or token, and the save follows once that is back.
    if (REFUSALS.some((code) => hasCode(error, code)))
      showError(`Your unsent message is not saved. ${messageOf(error)}`)
  } finally {
    if (underWay.get(place) === order.count) underWay.delete(place)
  }
}

/** Only what differs from `known`, which from now on counts it as sent. */
function takeChange(place: string, known: Sent): DraftChange {
  const draft = draftOf(place)
  const text = unsentText(draft)
  const parts = [...draft.images, ...draft.files].map((content) => {
    const id = ids.get(content) ?? newId()
    ids.set(content, id)
    return { id, content: known.stored.has(id) ? undefined : content }
  })
  const listed = parts.map(({ id }) => id).join()
  const change = { place, ...(text !== known.text && { text }), ...(listed !== known.parts && { parts }) }
  Object.assign(known, { text, parts: listed })
  return change
}

/** `randomUUID` is missing on a page that is served over plain HTTP from another computer. */
function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join('')
}
