import { createHmac } from 'node:crypto'
import { causesOf, messageOf, systemCode } from '../../errors'
import { retryAfterMs } from '../../models/fault'
import type { Network } from '../../network/fetch'
import type { Attempted, DueWebhook } from '../../store/webhooks'
import { addressOf } from '../../tools/web/address'
import { VERSION } from '../../version'
import { waitAfter } from './back-off'

const TIMEOUT_S = 15
const GONE = 410

/** One attempt, signed as the Standard Webhooks specification says. It never rejects. */
export async function post(
  network: Network,
  { id, url: written, body, attempts }: DueWebhook,
  secret: string,
  abandoned: AbortSignal,
): Promise<Attempted> {
  function failed(problem: string, askedMs?: number): Attempted {
    const wait = waitAfter(attempts + 1, Math.random(), askedMs)
    return { problem, retryAt: wait && Date.now() + wait }
  }
  const { url, login } = addressOf(new URL(written))
  const timestamp = String(Math.floor(Date.now() / 1000))
  const key = Buffer.from(secret.replace(/^whsec_/, ''), 'base64')
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')
  const late = AbortSignal.timeout(TIMEOUT_S * 1000)
  try {
    const response = await network.fetch(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'user-agent': `Loom/${VERSION}`,
        'webhook-id': id,
        'webhook-timestamp': timestamp,
        'webhook-signature': `v1,${signature}`,
        ...(login && { authorization: login }),
      },
      body,
      redirect: 'manual',
      signal: AbortSignal.any([abandoned, late]),
    })
    // The status is the answer, whatever becomes of the body.
    await Promise.allSettled([response.body?.cancel()])
    const { ok, status, headers } = response
    if (ok) return {}
    const problem = `${url.host} answered ${status}.`
    if (status === GONE) return { problem }
    return failed(status < 400 ? `${problem} Redirects are not followed.` : problem, retryAfterMs(headers))
  } catch (error) {
    if (abandoned.aborted)
      return { problem: `Loom was closed before ${url.host} answered.`, retryAt: Date.now() }
    if (late.aborted) return failed(`${url.host} did not answer within ${TIMEOUT_S} s.`)
    const cause = causesOf(error).at(-1)
    return failed(`Cannot reach ${url.host}: ${messageOf(cause) || systemCode(cause)}`)
  }
}
