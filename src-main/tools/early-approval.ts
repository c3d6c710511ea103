import type { ApprovalAnswer } from '@shared/prompts'
import type { FileState } from '../workspace/file-state'
import { type ApprovalRequest, authorize, type Proposal, THE_USER, type Verdict } from './authorize'
import type { CallHost } from './run-call'
import type { Action } from './tool'
import { isUntouched } from './version'

interface Listener {
  /** The answer is anything but a plain yes. With `keepsText`, it only adds a rule. */
  deviates(keepsText: boolean): void
  /** It is no longer open, with a verdict or without. */
  settled(): void
}

/** An edit that goes through the approval core before its turn has come. */
export class EarlyApproval {
  readonly callId: string
  readonly proposed: Action
  /** The real path of its file. */
  readonly path: string
  /** Resolves once `show` would ask without delay. */
  readonly ready: Promise<void>
  /** The verdict may still be in the making. */
  isAnswered = false
  /** Only ever the user's. */
  verdict: Verdict | undefined
  show = (): void => undefined
  private readonly host: CallHost

  constructor(host: CallHost, proposal: Proposal, listener: Listener) {
    this.host = host
    this.callId = proposal.callId
    this.proposed = proposal.proposed
    this.path = proposal.proposed.writes?.[0]?.path ?? ''
    const shown = new Promise<void>((resolve) => (this.show = resolve))

    this.ready = new Promise((onReady) => {
      const approve = async (request: ApprovalRequest): Promise<ApprovalAnswer | undefined> => {
        onReady()
        await shown
        const answer = await host.approve(request)
        if (!answer) return undefined
        this.isAnswered = true
        const keepsText = answer.approved && isUntouched(answer)
        if (!keepsText || answer.always) listener.deviates(keepsText)
        return answer
      }
      // Without a verdict the call asks at its turn, and a fault that is still there becomes its result.
      void Promise.allSettled([authorize({ ...host, approve }, proposal)]).then(([outcome]) => {
        if (outcome.status === 'fulfilled' && outcome.value.by === THE_USER) this.verdict = outcome.value
        onReady()
        listener.settled()
      })
    })
  }

  /** What it will leave in its file, as far as is known. Undefined once it is denied. */
  get result(): FileState | undefined {
    const { verdict } = this
    return verdict && 'refusal' in verdict ? undefined : (verdict?.action ?? this.proposed).writes?.[0]?.after
  }

  get isHeld(): boolean {
    return this.host.isHeld()
  }

  get characters(): number {
    const { preview } = this.proposed
    return preview?.type === 'edit' ? (preview.before?.length ?? 0) + preview.after.length : 0
  }

  withdraw(): void {
    this.host.ended()
  }
}
