import { codeBlock } from '@shared/code-block'
import { MAX_MESSAGE_CHARS } from '@shared/messages'
import { appendToDraft } from '../composer/mention'
import { showError } from '../ui/errors'

/** The one way from the terminal to the model, and the user still has to send it. */
export function quoteInMessage(selection: string): void {
  const text = selection.replace(/^\s*\n/, '').trimEnd()
  if (text.length > MAX_MESSAGE_CHARS)
    return showError('The selection is too long for a message. Select less.')
  appendToDraft(`From my terminal:\n${codeBlock(text)}`)
}
