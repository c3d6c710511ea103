import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { onTestFinished } from 'vitest'

/** How one download goes wrong. A number breaks it after that many bytes. */
export type Fault =
  number | { hangAfter: number } | { status: number } | 'ignore-range' | 'corrupt' | 'web-page'

export interface FileServer {
  url: string
  files: Map<string, Buffer>
  /** Each download takes the first. */
  faults: Fault[]
  requests: { method?: string; path: string; range?: string; authorization?: string }[]
}

type Answer = (request: IncomingMessage, response: ServerResponse, server: FileServer) => void

async function listen(answer: Answer, files = new Map<string, Buffer>()): Promise<FileServer> {
  const server: FileServer = { url: '', files, faults: [], requests: [] }
  const http = createServer((request, response) => {
    const { method, url = '', headers } = request
    server.requests.push({ method, path: url, range: headers.range, authorization: headers.authorization })
    answer(request, response, server)
  })
  await once(http.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => http.close().closeAllConnections())
  return Object.assign(server, { url: `http://127.0.0.1:${(http.address() as AddressInfo).port}` })
}

function showLogin(response: ServerResponse): void {
  response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Sign in</h1>')
}

/** A registry, or the storage behind a hub. */
export function startFileServer(): Promise<FileServer> {
  return listen(({ url = '', headers }, response, { files, faults }) => {
    const file = files.get(decodeURIComponent(url))
    if (!file) return void response.writeHead(404).end()
    const fault = faults.shift()
    if (fault === 'web-page') return showLogin(response)
    if (typeof fault === 'object' && 'status' in fault) return void response.writeHead(fault.status).end()
    const start = fault === 'ignore-range' ? 0 : Number(headers.range?.match(/\d+/)?.[0] ?? 0)
    const rest = fault === 'corrupt' ? Buffer.alloc(file.length - start) : file.subarray(start)
    response.writeHead(start > 0 ? 206 : 200, {
      'content-length': rest.length,
      ...(start > 0 && { 'content-range': `bytes ${start}-${file.length - 1}/${file.length}` }),
    })
    if (typeof fault === 'number') response.write(rest.subarray(0, fault), () => response.destroy())
    else if (typeof fault === 'object') response.write(rest.subarray(0, fault.hangAfter))
    else response.end(rest)
  })
}

/** Answers as Hugging Face does: with a redirect to its storage, which is another origin. */
export async function startHub(): Promise<{ hub: FileServer; storage: FileServer }> {
  const storage = await startFileServer()
  const hub = await listen(({ url = '', headers }, response, { files, faults }) => {
    if (faults.shift() === 'web-page') return showLogin(response)
    const file = files.get(decodeURIComponent(url))
    const refuse = (status: number, code: string) =>
      void response.writeHead(status, { 'x-error-code': code }).end()
    if (url.startsWith('/renamed/'))
      return void response.writeHead(307, { location: url.replace('renamed', 'maker') }).end()
    if (url.startsWith('/gated/') && !headers.authorization) return refuse(401, 'GatedRepo')
    if (url.startsWith('/nobody/')) return refuse(401, 'RepoNotFound')
    if (!file) return refuse(404, 'EntryNotFound')
    const etag = `"${createHash('sha256').update(file).digest('hex')}"`
    const size = url.startsWith('/huge/') ? 2 ** 52 : file.length
    response
      .writeHead(302, { location: storage.url + url, 'x-linked-size': size, 'x-linked-etag': etag })
      .end()
  }, storage.files)
  return { hub, storage }
}
