import { Popover } from 'radix-ui'
import { type ReactNode, useEffect } from 'react'
import { counted } from '@shared/words'
import { announce } from '../ui/announce'
import { intoView } from '../ui/into-view'
import type { Completion } from './use-completion'
import './suggestions.css'

const LIST_ID = 'composer-suggestions'

const optionId = (index: number): string => `${LIST_ID}-${index}`
const prevent = (event: { preventDefault(): void }): void => event.preventDefault()

/** For the box, which keeps the focus and its role. A textbox has no `aria-expanded`. */
export function completionAria({ shown, current }: Completion): Record<string, string | undefined> {
  return {
    'aria-autocomplete': 'list',
    'aria-haspopup': 'listbox',
    'aria-controls': current && LIST_ID,
    'aria-activedescendant': shown && current && optionId(shown.options.indexOf(current)),
  }
}

/** Floats above its child, so that the conversation does not move. */
export function SuggestionPopup({
  completion,
  children,
}: {
  completion: Completion
  children: ReactNode
}): ReactNode {
  return (
    <Popover.Root open={completion.shown !== undefined}>
      <Popover.Anchor>{children}</Popover.Anchor>
      <Popover.Portal>
        <Popover.Content
          className="menu suggestions"
          role="group"
          aria-label="Suggestions"
          side="top"
          align="start"
          sideOffset={6}
          collisionPadding={8}
          onOpenAutoFocus={prevent}
          onCloseAutoFocus={prevent}
          onMouseDown={prevent}
        >
          <Contents {...completion} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}

function Contents({ shown, current, enterSends, choose }: Completion): ReactNode {
  const { name, options = [], remarks = [], problems = [] } = shown ?? {}
  const status = [options.length > 0 && `${counted(options.length, 'suggestion')}.`, ...remarks, ...problems]
    .filter(Boolean)
    .join(' ')
  useEffect(() => announce(status), [status])
  return (
    <>
      {options.length > 0 && (
        <ul id={LIST_ID} role="listbox" aria-label={name} tabIndex={0}>
          {options.map((option, index) => (
            <li
              key={option.id}
              id={optionId(index)}
              ref={option === current ? intoView : undefined}
              role="option"
              aria-selected={option === current}
              title={option.title}
              onClick={() => choose(option, 'Enter')}
            >
              {option.icon && <option.icon />}
              <bdi className="truncate">{option.label}</bdi>{' '}
              <bdi className="grow truncate hint">{option.detail}</bdi>
            </li>
          ))}
        </ul>
      )}
      {remarks.map((remark) => (
        <p key={remark} className="hint verbatim">
          {remark}
        </p>
      ))}
      {problems.map((problem) => (
        <p key={problem} className="hint warn">
          {problem}
        </p>
      ))}
      {current && (
        <p className="suggestion-keys hint truncate">
          ↑↓ choose · {keysFor(current.id.endsWith('/'), enterSends)} · Esc closes
        </p>
      )}
    </>
  )
}

function keysFor(isFolder: boolean, enterSends: boolean): string {
  if (enterSends) return 'Tab completes · Enter sends'
  return isFolder ? 'Tab looks inside · Enter completes' : 'Tab or Enter completes'
}
