import { ask, endpointOf, type Engine, rateLimited, requireSuccess, unrecognised } from './engine'

const NAME = 'DuckDuckGo'

export const duckduckgo: Engine = async (query, context) => {
  const endpoint = endpointOf('https://html.duckduckgo.com/html/', context)
  const reply = await ask(endpoint, { q: query }, { accept: 'text/html' }, context)
  requireSuccess(NAME, reply)
  const links = await context.offload('web', 'readDuckDuckGo', reply.text)
  if (links === 'challenge') throw rateLimited(NAME, reply)
  if (links === 'unknown') throw unrecognised(NAME)
  return { links }
}
