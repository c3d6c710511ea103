import { textOf } from '@shared/messages'
import { call } from '../client/call'
import { copyText } from '../ui/clipboard'
import { showError } from '../ui/errors'
import { showNews } from '../ui/news'
import { useConversation } from './store'

/** Copies the latest finished reply of the open session, as Markdown. */
export function copyLastReply(): void {
  lastReply()
    .then(async (text) => {
      if (text === undefined) showNews('This session has no reply to copy yet.')
      else if (await copyText(text)) showNews('Copied the last reply.')
    })
    .catch(showError)
}

async function lastReply(): Promise<string | undefined> {
  const { view } = useConversation.getState()
  if (!view) return undefined
  let page = view.messages
  for (;;) {
    const texts = page.items.map(({ body }) => (body.role === 'assistant' ? textOf(body) : ''))
    const text = texts.findLast((text) => text.trim() !== '')
    if (text !== undefined || page.next_cursor === null) return text
    page = await call('sessions.messages', { session_id: view.session.id, cursor: page.next_cursor })
  }
}
