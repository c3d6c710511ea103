import { decide } from '../policy/decide'
import { inspectCall } from '../policy/inspect'
import type { FileState } from '../workspace/file-state'
import { isSameChange, type Permit, type Proposal, type Verdict } from './authorize'
import { EarlyApproval } from './early-approval'
import { propose } from './propose'
import type { CallHost } from './run-call'
import type { CheckedCall, ValidCall } from './validate-call'
import { changesSameLines } from './version'

/** How far ahead it asks. The edits beyond join as those before them are settled. */
const MAX_EDITS = 50
const MAX_CHARACTERS = 8_000_000

type Files = ReadonlyMap<string, FileState>

/**
 * Lets the neighbouring edits of a step ask together. It only collects the user's answers: each call still takes the
 * one path at its turn, where an answer holds only for the diff that it was given to.
 */
export class Review {
  private readonly calls: CheckedCall[]
  private readonly hostFor: (checked: CheckedCall) => CallHost
  private readonly asked = new Map<string, EarlyApproval>()
  /** What the answers so far have made of each file. */
  private readonly left = new Map<string, FileState>()
  /** Those that got no verdict: nobody is there to ask, the turn was stopped, or the rules have changed. */
  private readonly givenUp = new Set<string>()
  private wake = (): void => undefined

  constructor(calls: CheckedCall[], hostFor: (checked: CheckedCall) => CallHost) {
    this.calls = calls
    this.hostFor = hostFor
  }

  /** For the call whose turn it is. Undefined where the user has not been asked, so that it is decided as any other. */
  async verdictOn(checked: CheckedCall): Promise<Verdict | undefined> {
    const { id } = checked.call
    if (isEdit(checked) && (this.asked.has(id) || this.hasCompany(checked))) await this.waitFor(checked)
    const early = this.asked.get(id)
    this.withdraw(id)
    return isEdit(checked) && early?.verdict ? this.handOver(checked, early, early.verdict) : undefined
  }

  /** Only a window shows several approvals. Any other client counts on getting them one by one, and in order. */
  private hasCompany(checked: ValidCall): boolean {
    const next = this.calls[this.placeOf(checked) + 1]
    return isEdit(next) && this.hostFor(checked).context.typist?.isPresent() === true
  }

  private async waitFor(first: ValidCall): Promise<void> {
    const { id } = first.call
    const stopListening = this.hostFor(first).onModeSwitch(() => this.wake())
    for (let isOpen = false; !this.asked.get(id)?.verdict; isOpen = true) {
      const woken = new Promise<void>((resolve) => (this.wake = resolve))
      await this.askFrom(first, isOpen)
      if (!this.asked.has(id)) break
      await woken
    }
    stopListening()
  }

  /**
   * Brings the approvals of this edit and of those after it up to date. One that `isOpen` stays as it is, and so does
   * a later one that the user is changing.
   */
  private async askFrom(first: ValidCall, isOpen: boolean): Promise<void> {
    const place = this.placeOf(first)
    const expected = new Map<string, FileState>()
    const fresh: EarlyApproval[] = []
    const assumed = new Map<EarlyApproval, FileState | undefined>()
    let characters = 0
    for (const checked of [first, ...this.calls.slice(place + 1, place + MAX_EDITS)]) {
      if (!isEdit(checked) || characters > MAX_CHARACTERS) break
      const { id } = checked.call
      const known = this.asked.get(id)
      const stays = this.givenUp.has(id) || known?.isAnswered || (checked === first ? isOpen : known?.isHeld)
      if (!stays) {
        const proposal = await this.proposalOf(checked, expected)
        const earlier = this.asked.get(id)
        if (
          earlier &&
          !earlier.isAnswered &&
          !(proposal && isSameChange(earlier.proposed, proposal.proposed))
        )
          this.withdraw(id)
        if (proposal && !this.asked.has(id) && !this.givenUp.has(id))
          fresh.push(this.prepare(checked, proposal))
      }
      const early = this.asked.get(id)
      if (!early && checked === first) return
      if (early) assumed.set(early, early.result)
      if (early?.result) expected.set(early.path, early.result)
      characters += early?.characters ?? 0
    }
    // In one go, so that they appear together and in order.
    await Promise.all(fresh.map(({ ready }) => ready))
    // An answer that came meanwhile may have changed the text under one. It asks once that answer is settled.
    const unsure = new Set<string>()
    for (const [early, result] of assumed) {
      if (fresh.includes(early) && unsure.has(early.path)) this.withdraw(early.callId)
      if (early.result !== result || (early.isAnswered && !early.verdict)) unsure.add(early.path)
    }
    for (const early of fresh) early.show()
  }

  private prepare(checked: ValidCall, proposal: Proposal): EarlyApproval {
    const early: EarlyApproval = new EarlyApproval(this.hostFor(checked), proposal, {
      deviates: (keepsText) => {
        // The later edits of this file show a text that it will not have, or the new rule covers them.
        for (const { call } of this.calls.slice(this.placeOf(checked) + 1)) {
          const later = this.asked.get(call.id)
          if (later?.path === early.path && !later.isAnswered && !(keepsText && later.isHeld))
            this.withdraw(call.id)
        }
      },
      settled: () => {
        const { id } = checked.call
        if (this.asked.get(id) !== early) return
        if (!early.verdict) {
          this.givenUp.add(id)
          this.withdraw(id)
        }
        this.wake()
      },
    })
    this.asked.set(checked.call.id, early)
    return early
  }

  /** Undefined for an edit that needs no approval, or cannot be shown yet. */
  private async proposalOf(checked: ValidCall, expected: Files): Promise<Proposal | undefined> {
    const host = this.hostFor(checked)
    const reach = async (): Promise<string> => 'An edit reaches no server.'
    try {
      const policy = await host.policy()
      const named = await inspectCall(policy, checked.tool, checked.tool.access?.(checked.args) ?? {})
      const { verdict } = decide(policy, named)
      const asks = verdict === 'ask' || (verdict === 'allow' && host.isHeld())
      // A hook may block the call or change its file, so it runs first, and that is at the call's turn.
      if (!asks || (await host.hooks.has('before_tool', named))) return undefined
      const proposal = await propose(checked, policy, named, { ...host.context, expected, reach })
      return proposal.proposed.writes?.length === 1 ? proposal : undefined
    } catch {
      // If the fault is still there at the call's turn, it is reported as its result.
      return undefined
    }
  }

  private async handOver(checked: ValidCall, early: EarlyApproval, verdict: Verdict): Promise<Verdict> {
    const { path } = early
    const given = 'refusal' in verdict ? verdict : await this.rebased(checked, early, verdict)
    const written = 'refusal' in given ? undefined : given.action.writes?.[0]?.after
    const state = written ?? this.left.get(path) ?? early.proposed.writes?.[0]?.before
    if (state) this.left.set(path, state)
    return given
  }

  /** What the user did to an earlier edit of the file does not void their approval of other lines in it. */
  private async rebased(
    checked: ValidCall,
    { path, proposed }: EarlyApproval,
    permit: Permit,
  ): Promise<Permit> {
    if (!this.left.has(path) || permit.action !== proposed) return permit
    const action = (await this.proposalOf(checked, this.left))?.proposed
    if (!action || !(await changesSameLines(proposed, action))) return permit
    return { ...permit, action, asked: { proposed: action, version: {} } }
  }

  private withdraw(id: string): void {
    const early = this.asked.get(id)
    this.asked.delete(id)
    early?.withdraw()
  }

  private placeOf({ call }: CheckedCall): number {
    return this.calls.findIndex((each) => each.call.id === call.id)
  }
}

function isEdit(checked: CheckedCall | undefined): checked is ValidCall {
  return checked !== undefined && 'tool' in checked && checked.tool.editsText === true
}
