import type { ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { type Site, startSite } from './site'

export interface OllamaModel {
  name: string
  size?: number
  capabilities?: string[]
  remote_host?: string
}

export interface Pull {
  model: string
  hungUp: boolean
  say(...lines: object[]): void
  end(...lines: object[]): void
}

export interface Ollama extends Site {
  models: OllamaModel[]
  /** The models that it was asked to describe. */
  shown: string[]
  /** Each stays open until the test ends it. */
  pulls: Pull[]
}

export const CHAT = ['completion', 'tools']

export const layer = (digest: string, completed: number | undefined, total: number): object => ({
  status: `pulling ${digest}`,
  digest: `sha256:${digest}`,
  total,
  completed,
})

function openPull(model: string, response: ServerResponse): Pull {
  const ndjson = (lines: object[]): string => lines.map((line) => `${JSON.stringify(line)}\n`).join('')
  const pull: Pull = {
    model,
    hungUp: false,
    say: (...lines) => void response.write(ndjson(lines)),
    end: (...lines) => void response.end(ndjson(lines)),
  }
  response.on('close', () => (pull.hungUp = !response.writableEnded))
  pull.say({ status: 'pulling manifest' })
  return pull
}

/** Ollama's routes for listing and fetching models. */
export async function startOllama(models: OllamaModel[] = []): Promise<Ollama> {
  const shown: string[] = []
  const pulls: Pull[] = []
  const site = await startSite((request, response) => {
    void text(request).then((body) => {
      const { model = '' } = JSON.parse(body || '{}') as { model?: string }
      if (request.url === '/api/pull') return pulls.push(openPull(model, response))
      if (request.url === '/api/tags') {
        return response.end(
          JSON.stringify({ models: models.map(({ capabilities: _, ...listed }) => listed) }),
        )
      }
      if (request.url !== '/api/show') return response.writeHead(404).end('404 page not found')
      shown.push(model)
      return response.end(
        JSON.stringify({ capabilities: models.find(({ name }) => name === model)?.capabilities }),
      )
    })
  })
  return { ...site, models, shown, pulls }
}
