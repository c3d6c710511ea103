import type { Approval, ApprovalAnswer } from '@shared/prompts'
import { useEffect, useState } from 'react'
import { call, hasCode } from '../client/call'
import { showError } from '../ui/errors'
import { callOf, isEdit, withOpen } from './review-rows'
import { choiceOf, forgetChoice, isAllRejected, useChoices, wasLost } from './store'
import { HANDOVER_MS, useHandover } from './use-handover'

export interface Entry {
  approval: Approval
  state: 'open' | 'approved' | 'denied'
  /** It is no everyday edit, and has not been opened, so "Approve all" leaves it out. */
  needsLook: boolean
}

export interface Review {
  entries: Entry[]
  current: Entry | undefined
  /** It has only just taken the place of another by itself, and takes no answer yet. */
  isHandedOver: boolean
  /** What "Approve all" may cover: each has been in the list for a moment. */
  covered: Approval[]
  /** Several answers are on their way. */
  isBusy: boolean
  show(approval: Approval): void
  noteShown(approval: Approval): void
  /** An approval carries the user's choices along. */
  answer(approval: Approval, answer: ApprovalAnswer): Promise<void>
  answerAll(approvals: Approval[], answer: ApprovalAnswer): Promise<void>
}

/** The approvals that are on screen together. */
export function useReview(sessionId: string, approvals: Approval[]): Review {
  // The list holds still while several answers are sent.
  const [frozen, setFrozen] = useState<Approval[] | null>(null)
  const open = frozen ?? approvals
  const [known, setKnown] = useState<Approval[]>([])
  const rows = withOpen(known, open)
  if (rows !== known) setKnown(rows)

  useHold(sessionId, approvals)

  const [answers, setAnswers] = useState<Record<string, 'approved' | 'denied'>>({})
  const [looked, setLooked] = useState<string[]>([])
  const entries = rows.flatMap((approval): Entry[] => {
    const state = open.some(({ id }) => id === approval.id) ? 'open' : answers[approval.id]
    const needsLook = (wasLost(approval.id) || approval.always === null) && !looked.includes(approval.id)
    return state ? [{ approval, state, needsLook }] : []
  })

  const [chosen, setChosen] = useState<string>()
  const place = Math.max(
    0,
    entries.findIndex(({ approval }) => callOf(approval) === chosen),
  )
  const current = [...entries.slice(place), ...entries].find(({ state }) => state === 'open')
  if (current && callOf(current.approval) !== chosen) setChosen(callOf(current.approval))

  const [picked, setPicked] = useState<string>()
  const isHandedOver = useHandover(current?.approval.id ?? null) && current?.approval.id !== picked

  const everyday = entries.flatMap(({ approval, state, needsLook }) =>
    state === 'open' && !needsLook ? approval : [],
  )
  const settled = useSettled(everyday.map(({ id }) => id))
  const covered = everyday.filter(({ id }) => settled.includes(id))

  async function answer({ id }: Approval, given: ApprovalAnswer): Promise<void> {
    setPicked(undefined)
    const choice = given.approved ? choiceOf(id) : undefined
    const state = given.approved && !isAllRejected(choice) ? 'approved' : 'denied'
    setAnswers((answers) => ({ ...answers, [id]: state }))
    const { edited, rejected } = choice ?? {}
    await call('sessions.approve', { session_id: sessionId, id, edited, rejected, ...given })
    forgetChoice(id)
  }

  async function answerAll(all: Approval[], given: ApprovalAnswer): Promise<void> {
    setFrozen(open)
    try {
      // The last first: an answer may withdraw the later edits of its file, but never an earlier one.
      for (const approval of all.toReversed()) {
        await answer(approval, given).catch((error: unknown) => {
          if (!hasCode(error, 'not_found')) throw error
          setAnswers(({ [approval.id]: _withdrawn, ...others }) => others)
        })
      }
    } finally {
      setFrozen(null)
    }
  }

  return {
    entries,
    current,
    isHandedOver,
    covered,
    isBusy: frozen !== null,
    show(approval) {
      setChosen(callOf(approval))
      setPicked(approval.id)
    },
    noteShown: ({ id }) => setLooked((ids) => (ids.includes(id) ? ids : [...ids, id])),
    answer,
    answerAll,
  }
}

/** Tells the engine which edits the user has begun to change, so that no mode or rule applies them whole. */
function useHold(sessionId: string, approvals: Approval[]): void {
  const key = useChoices((choices) =>
    approvals.flatMap((approval) => (isEdit(approval) && choices[approval.id] ? approval.id : [])).join(),
  )
  useEffect(() => {
    for (const id of key.split(',').filter(Boolean))
      call('sessions.hold', { session_id: sessionId, id }).catch((error: unknown) => {
        if (!hasCode(error, 'not_found')) showError(error)
      })
  }, [sessionId, key])
}

/** The ids as they were when they last stayed the same for a moment. */
function useSettled(ids: string[]): string[] {
  const key = ids.join()
  const [settled, setSettled] = useState('')
  useEffect(() => {
    const timer = setTimeout(() => setSettled(key), HANDOVER_MS)
    return () => clearTimeout(timer)
  }, [key])
  return settled.split(',')
}
