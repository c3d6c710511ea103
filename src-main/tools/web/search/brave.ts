import { z } from 'zod'
import { loginEnvironment } from '../../../shell/environment'
import { refusal } from '../../refusal'
import { ask, endpointOf, type Engine, jsonIn, requireSuccess, unrecognised } from './engine'

const NAME = 'Brave Search'
const Text = z.string().catch('')
/** With no results, `web` is left out. */
const Answer = z
  .object({
    type: z.string().optional(),
    web: z.object({ results: z.array(z.object({ url: Text, title: Text, description: Text })) }).nullish(),
  })
  .refine(({ type, web }) => web || type === 'search')

export const brave: Engine = async (query, context) => {
  const variable = context.web.search_key_env
  const key = process.env[variable]?.trim() || (await loginEnvironment())[variable]?.trim()
  const fix = `The user has to put a valid key in the variable ${variable}, and restart Loom.`
  // The error for a header that cannot be sent would quote it.
  if (!key || /[^!-~]/.test(key)) throw refusal(`${NAME} has no usable key. ${fix}`)

  const reply = await ask(
    endpointOf('https://api.search.brave.com/res/v1/web/search', context),
    { q: query, count: '10' },
    { accept: 'application/json', 'x-subscription-token': key },
    context,
  )
  // No part of an error's body is passed on, as it may repeat the key.
  const { status, text } = reply
  if (status === 401 || status === 403 || (status === 422 && /token/i.test(text)))
    throw refusal(`${NAME} refused the key (HTTP ${status}). ${fix}`)
  if (status === 422) throw refusal(`${NAME} refused the query (HTTP 422). It takes 50 words at most.`)
  requireSuccess(NAME, reply)
  const answer = jsonIn(reply, Answer)
  if (!answer) throw unrecognised(NAME)

  const results = answer.web?.results ?? []
  const plain = await context.offload(
    'web',
    'plainTexts',
    results.flatMap(({ title, description }) => [title, description]),
  )
  return {
    links: results.map(({ url }, index) => ({
      url,
      title: plain[2 * index] ?? '',
      snippet: plain[2 * index + 1] ?? '',
    })),
  }
}
