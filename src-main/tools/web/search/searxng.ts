import { z } from 'zod'
import { cutLine, flatten } from '../../../workspace/lines'
import { refusal } from '../../refusal'
import { ask, type Engine, jsonIn, OTHER_ENGINE, requireSuccess, unrecognised } from './engine'

const NAME = 'SearXNG'
const Text = z.string().catch('')
const Answer = z.object({
  results: z.array(z.object({ url: Text, title: Text, content: Text })),
  unresponsive_engines: z.array(z.union([z.array(z.unknown()), z.string()])).default([]),
})

export const searxng: Engine = async (query, context) => {
  const { search_url: address } = context.web
  if (!address) throw refusal(`${NAME} has no address. The user has to set web.search_url in config.yaml.`)
  const endpoint = new URL(address)
  endpoint.pathname = endpoint.pathname.replace(/(\/search)?\/*$/, '/search')
  const reply = await ask(endpoint, { q: query, format: 'json' }, { accept: 'application/json' }, context)
  if (reply.status === 403) {
    throw refusal(
      `${NAME} refused the search (HTTP 403). Its settings.yml must list json under search.formats, ` +
        `and its rate limiter must let this computer through. ${OTHER_ENGINE}`,
    )
  }
  requireSuccess(NAME, reply)
  const answer = jsonIn(reply, Answer)
  if (!answer) throw unrecognised(NAME)

  const links = answer.results.map(({ url, title, content }) => ({ url, title, snippet: content }))
  const silent = answer.unresponsive_engines
    .map((engine) => [engine].flat().slice(0, 2).join(': '))
    .join(', ')
  if (!silent) return { links }
  const note = `Some of ${NAME}'s engines did not answer (${cutLine(flatten(silent), 200)}).`
  if (links.length > 0) return { links, note }
  throw refusal(`The search failed. ${note} They may be rate-limited, so wait a minute. ${OTHER_ENGINE}`)
}
