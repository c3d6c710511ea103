import { describeRequest } from '../shell/describe-request'
import { commandIsGone } from '../shell/exchange'
import type { Keyboard, Typist } from '../shell/typist'
import type { Log } from '../log'
import type { Prompts } from './prompts'

/** A page that reloads or reconnects is away for a moment. */
const AWAY_LIMIT_MS = 30_000

interface Call {
  sessionId: string
  callId: string
  prompts: Prompts
}

/** Knows whether a person is at a window, and leads what they type to the call that runs the command. */
export class CommandInputs {
  private readonly keyboards = new Map<string, Keyboard>()
  private readonly windows = new Set<object>()
  private readonly log: Log
  private leftAt = -Infinity

  constructor(log: Log) {
    this.log = log
  }

  attend(): () => void {
    const window = {}
    this.windows.add(window)
    return () => {
      if (this.windows.delete(window)) this.leftAt = performance.now()
    }
  }

  keyboardOf(sessionId: string, callId: string): Keyboard {
    const keyboard = this.keyboards.get(keyOf(sessionId, callId))
    if (!keyboard) throw commandIsGone()
    return keyboard
  }

  typistFor({ sessionId, callId, prompts }: Call): Typist {
    const key = keyOf(sessionId, callId)
    return {
      isPresent: () => this.windows.size > 0 || performance.now() - this.leftAt < AWAY_LIMIT_MS,
      offer: (keyboard, ended) => {
        this.keyboards.set(key, keyboard)
        ended.addEventListener('abort', () => this.keyboards.delete(key))
      },
      ask: (command, over) => {
        const question = { call_id: callId, question: describeRequest(command), options: [], command }
        const keepAsking = async (): Promise<void> => {
          while (!over.aborted) {
            // It rejects only where the turn is stopped, which ends the command.
            const [answer] = await Promise.allSettled([prompts.askQuestion(question, over)])
            if (answer.status === 'rejected' || over.aborted) return
            // A client that knows only questions has answered it as one.
            await this.keyboards
              .get(key)
              ?.type(answer.value, false)
              .catch((error: unknown) => this.log.error('A command did not take an answer', error))
          }
        }
        void keepAsking()
      },
    }
  }
}

function keyOf(sessionId: string, callId: string): string {
  return `${sessionId} ${callId}`
}
