import { Check, FilePen, FilePlus, TriangleAlert, X } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react'
import { folderOf, nameOf } from '../files/place'
import { announce } from '../ui/announce'
import { DiffCount } from '../ui/diff-count'
import { Revealed, RevealedPath } from '../ui/revealed'
import { useShortcut } from '../ui/use-shortcut'
import { callOf, isEdit } from './review-rows'
import { NEXT_EDIT, PREVIOUS_EDIT } from './shortcuts'
import { isAllRejected, useChoices } from './store'
import type { Entry, Review } from './use-review'

const STEPS = new Map([
  ['ArrowUp', -1],
  ['ArrowDown', 1],
  ['Home', -Infinity],
  ['End', Infinity],
])

/** One stop for Tab. The arrows move through the edits that are still open. */
export function ReviewList({ review: { entries, current, show } }: { review: Review }): ReactNode {
  const list = useRef<HTMLUListElement>(null)
  const currentId = current?.approval.id

  useEffect(() => {
    const row = list.current?.querySelector<HTMLElement>('[aria-current="true"]')
    row?.scrollIntoView({ block: 'nearest' })
    if (list.current?.contains(document.activeElement)) row?.focus()
  }, [currentId])

  function move(step: number): Entry | undefined {
    const open = entries.filter(({ state }) => state === 'open')
    const next =
      open[Math.max(0, Math.min(open.findIndex((entry) => entry === current) + step, open.length - 1))]
    if (next) show(next.approval)
    return next
  }

  function moveAndTell(step: number): void {
    const next = move(step)
    if (next) announce(`${next.approval.title}, ${entries.indexOf(next) + 1} of ${entries.length}`)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS.get(event.key)
    if (step === undefined) return
    event.preventDefault()
    move(step)
  }

  useShortcut(NEXT_EDIT, () => moveAndTell(1))
  useShortcut(PREVIOUS_EDIT, () => moveAndTell(-1))

  return (
    <ul ref={list} className="review-list" aria-label="Edits" onKeyDown={onKeyDown}>
      {entries.map((entry) => (
        <li key={callOf(entry.approval)}>
          <EntryButton entry={entry} isCurrent={entry === current} onClick={() => show(entry.approval)} />
        </li>
      ))}
    </ul>
  )
}

interface EntryButtonProps {
  entry: Entry
  isCurrent: boolean
  onClick(): void
}

function EntryButton({ entry, isCurrent, onClick }: EntryButtonProps): ReactNode {
  const { approval, state } = entry
  const choice = useChoices((choices) => choices[approval.id])
  if (!isEdit(approval)) return null
  const { path } = approval.preview
  const folder = folderOf(path)
  const count = choice?.count ?? approval.count
  const from = approval.source?.label
  return (
    <button
      className="list-item"
      title={from ? `${path}\n${from}` : path}
      aria-current={isCurrent}
      tabIndex={isCurrent ? 0 : -1}
      disabled={state !== 'open'}
      onClick={onClick}
    >
      <EntryIcon entry={entry} isNew={approval.preview.before === null} />
      <span className="grow truncate">
        <RevealedPath path={nameOf(path)} />{' '}
        <span className="review-place">
          <RevealedPath path={folder} />
          {from && <Revealed text={folder ? ` · ${from}` : from} />}
        </span>
      </span>
      {state === 'open' && choice && (
        <span className="badge">
          {isAllRejected(choice) ? 'Rejected' : choice.rejected?.length ? 'In part' : 'Edited'}
        </span>
      )}
      {state === 'open' ? (
        count && <DiffCount {...count} />
      ) : (
        <span className="hint">{state === 'approved' ? 'Approved' : 'Denied'}</span>
      )}
    </button>
  )
}

function EntryIcon({ entry: { state, needsLook }, isNew }: { entry: Entry; isNew: boolean }): ReactNode {
  if (state !== 'open') return state === 'approved' ? <Check className="good" /> : <X className="bad" />
  if (needsLook) return <TriangleAlert className="warn" role="img" aria-label="Open it before approving:" />
  return isNew ? <FilePlus role="img" aria-label="New file:" /> : <FilePen />
}
