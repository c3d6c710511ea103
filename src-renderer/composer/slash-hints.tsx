import { type KeyboardEvent, type ReactNode, useState } from 'react'
import { isSubmitKey } from '../ui/keys'
import { reveal } from '../ui/reveal'
import { useCustomCommands } from './custom-commands'
import { type Hint, problemsFor, slashCommandsFor } from './slash-commands'

const STEPS: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 }

export interface Hints {
  hints: Hint[]
  problems: string[]
  /** The one that Tab takes. */
  current: Hint | undefined
  choose(hint: Hint): void
  /** True where the key was for the hints. */
  takesKey(event: KeyboardEvent): boolean
}

export function useSlashHints(workspace: string, text: string, setText: (text: string) => void): Hints {
  const { value, error } = useCustomCommands(text.startsWith('/') ? workspace : null)
  const [picked, setPicked] = useState<{ text: string; index: number }>()
  const hints = slashCommandsFor(text, value?.items)
  const choices = hints.filter(({ completion }) => completion)
  const isPicked = picked?.text === text
  const index = isPicked ? picked.index : 0
  const current = choices[index]

  function choose({ completion }: Hint): void {
    setPicked(undefined)
    if (completion) setText(completion)
  }

  function takesKey(event: KeyboardEvent): boolean {
    const { key, shiftKey, altKey, ctrlKey, metaKey, nativeEvent } = event
    if (!current || shiftKey || altKey || ctrlKey || metaKey || nativeEvent.isComposing) return false
    const step = STEPS[key]
    // Enter sends what was typed, unless the arrows have picked something else.
    const completes = key === 'Tab' || (isPicked && isSubmitKey(nativeEvent))
    if (step) setPicked({ text, index: (index + step + choices.length) % choices.length })
    else if (completes) choose(current)
    else return false
    event.preventDefault()
    return true
  }

  const problems = error ? [`Your commands did not load. ${error}`] : problemsFor(text, value?.problems)
  return { hints, problems, current, choose, takesKey }
}

export function SlashHints({ hints, problems, current, choose }: Hints): ReactNode {
  if (hints.length + problems.length === 0) return null
  return (
    <div className="hint">
      <ul className="slash-hints" aria-label="Commands" tabIndex={-1}>
        {hints.map((hint) => (
          <li
            key={hint.usage}
            ref={hint === current ? reveal : undefined}
            aria-current={hint === current}
            data-completes={hint.completion !== undefined}
            // The box keeps the focus.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => choose(hint)}
          >
            <code className="truncate">{hint.usage}</code>{' '}
            <span className="truncate" title={hint.does}>
              {hint.does}
            </span>
          </li>
        ))}
        {problems.map((problem) => (
          <li key={problem} className="slash-problem">
            {problem}
          </li>
        ))}
      </ul>
      {current && (
        <p className="slash-keys" aria-live="polite">
          Tab completes {current.completion?.trim()} · ↑↓ choose
        </p>
      )}
    </div>
  )
}
