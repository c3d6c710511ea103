import type { Effort } from '@shared/tasks'

export type TypedBudget = Record<'steps' | 'tokens' | 'minutes', string>

/** An empty field leaves its limit to the config. */
export function readBudget({ steps, tokens, minutes }: TypedBudget): Partial<Effort> {
  const time = wholeNumber(minutes, 'minutes')
  return {
    steps: wholeNumber(steps, 'steps'),
    tokens: wholeNumber(tokens, 'tokens'),
    seconds: time && time * 60,
  }
}

function wholeNumber(typed: string, what: string): number | undefined {
  const text = typed.trim()
  if (text === '') return undefined
  if (/^[1-9](\d{0,11}|\d{0,2}([,.\s_'’]\d{3}){1,3})$/.test(text)) return Number(text.replace(/\D/g, ''))
  throw new Error(
    `The budget of ${what} is a whole number above 0, such as 200. Leave it empty for the usual one.`,
  )
}
