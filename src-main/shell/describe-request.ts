import { cutLine, flatten } from '../workspace/lines'
import type { InputRequest } from './typist'

/** One sentence, for a notification or a task's log. */
export function describeRequest({ text, output }: InputRequest): string {
  const name = cutLine(flatten(text), 60)
  const asked = output.split('\n').at(-1)?.trim()
  return asked ? `${name} asks: ${cutLine(asked, 200)}` : `${name} waits for input.`
}
