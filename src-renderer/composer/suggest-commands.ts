import { answersTo } from '@shared/commands'
import { useCustomCommands } from './custom-commands'
import { problemsFor, slashCommandsFor } from './slash-commands'
import type { Suggestions } from './suggestion'

export function useCommandSuggestions(workspace: string, text: string): Suggestions | undefined {
  const isCommand = text.startsWith('/')
  const { value, error } = useCustomCommands(isCommand ? workspace : null)
  if (!isCommand) return undefined
  const hints = slashCommandsFor(text, value?.items)
  const typed = text.trim().toLowerCase()
  return {
    name: 'Commands',
    start: 0,
    options: hints.flatMap(({ usage, does, completion }) =>
      completion === undefined
        ? []
        : {
            id: usage,
            label: usage,
            detail: does,
            title: does,
            completion: () => ({ start: 0, end: text.length, text: completion }),
          },
    ),
    remarks: hints.flatMap(({ usage, does, completion }) => (completion ? [] : `${usage}  ${does}`)),
    problems: error ? [`Your commands did not load. ${error}`] : problemsFor(text, value?.problems),
    isWhole:
      hints.some(({ completion }) => (completion?.trim() ?? typed) === typed) ||
      (value?.items ?? []).some((command) => answersTo(command, typed.slice(1))),
    isStale: value === undefined && error === undefined,
  }
}
