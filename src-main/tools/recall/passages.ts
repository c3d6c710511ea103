import { type Message, type MessageBody, sentText } from '@shared/messages'
import { counted } from '@shared/words'

export const RECALL = 'conversation_recall'

/** What one message said. `number` counts the messages of the branch from 1. */
export interface Passage {
  number: number
  turn: number
  body: MessageBody
  text: string
  /** Whose transcript it is from, where that is not the session's own. */
  subtask?: string
}

/** Without what recall itself asked and returned, which would only repeat the rest. */
export function passagesOf(messages: readonly Message[], subtask?: string): Passage[] {
  return messages.flatMap(({ turn, body }, index) => {
    const text = body.role === 'tool' && body.name === RECALL ? '' : spokenText(body)
    return text === '' && body.role !== 'user' ? [] : [{ number: index + 1, turn, body, text, subtask }]
  })
}

export function speakerOf(body: MessageBody): string {
  if (body.role === 'tool') return `result of ${body.name}`
  return body.role === 'notice' ? 'Loom' : body.role
}

/** For a heading, so that the model knows which message to recall for them. */
export function withImages(body: MessageBody): string {
  const count = 'images' in body ? body.images?.length : 0
  return count ? `, with ${counted(count, 'image')}` : ''
}

/** All that the model heard or said in a message, but for thinking and images. */
export function spokenText(body: MessageBody): string {
  if (body.role === 'notice') return body.for_model ?? ''
  if (body.role === 'user') return sentText(body)
  if (body.role === 'tool') return body.text
  const pieces = body.parts.flatMap((part) => {
    if (part.type !== 'tool_call') return part.type === 'text' ? [part.text] : []
    return part.name === RECALL ? [] : [`\nCalled ${part.name} ${part.arguments}\n`]
  })
  return pieces.join('')
}
