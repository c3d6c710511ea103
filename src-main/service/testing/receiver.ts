import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { onTestFinished, vi } from 'vitest'
import { WebhookBody } from '@shared/webhooks'

type Answer = number | 'hang' | [status: number, headers: Record<string, string>]

/** For webhooks. It gives these answers, and then 204. */
export async function startReceiver(...answers: Answer[]) {
  const got: { path?: string; headers: Record<string, string>; body: string }[] = []
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      got.push({ path: request.url, headers: request.headers as Record<string, string>, body })
      const answer = answers.shift() ?? 204
      if (typeof answer === 'number') response.writeHead(answer).end()
      else if (answer !== 'hang') response.writeHead(...answer).end()
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`
  async function nth(count: number) {
    const request = await vi.waitUntil(() => got[count - 1])
    return { ...request, said: WebhookBody.parse(JSON.parse(request.body)) }
  }
  return { host, url: `http://${host}/hook?run=1`, got, nth }
}
