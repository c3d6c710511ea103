import { createHash, randomUUID } from 'node:crypto'
import { sessionServer, startSite } from './http-servers'

interface Options {
  /** The one client that it knows. It then registers none. */
  client?: { id: string; secret: string }
  /** Laid over what the authorization server says of itself. */
  metadata?: object
}

/** An MCP server behind OAuth, and its authorization server on another origin. Its user agrees to everything. */
export async function startGuardedServer({ client, metadata }: Options = {}) {
  const redirects = new Map<string, string>()
  const codes = new Map<string, URLSearchParams>()
  /** Each with its scope. A refresh token is good for one use. */
  const [access, refresh] = [new Map<string, string>(), new Map<string, string>()]
  const state = { scope: 'read', expiresIn: 3600, isDown: false, refreshes: 0, issued: [] as string[] }
  const refuse = (error: string) => Response.json({ error }, { status: 400 })

  function issue(scope: string): Response {
    const [access_token, refresh_token] = [randomUUID(), randomUUID()]
    access.set(access_token, scope)
    refresh.set(refresh_token, scope)
    state.issued.push(access_token, refresh_token)
    return Response.json({ access_token, refresh_token, token_type: 'Bearer', expires_in: state.expiresIn })
  }

  async function token(request: Request): Promise<Response> {
    if (state.isDown) return new Response('Down for repairs', { status: 503 })
    const form = Object.fromEntries(new URLSearchParams(await request.text()))
    const basic = client && `Basic ${btoa(`${client.id}:${client.secret}`)}`
    if (client ? request.headers.get('authorization') !== basic : !redirects.has(form.client_id ?? ''))
      return refuse('invalid_client')
    if (form.resource !== url) return refuse('invalid_target')
    if (form.refresh_token) {
      state.refreshes++
      const scope = refresh.get(form.refresh_token)
      return refresh.delete(form.refresh_token) ? issue(scope ?? '') : refuse('invalid_grant')
    }
    const asked = codes.get(form.code ?? '')
    const proof = createHash('sha256')
      .update(form.code_verifier ?? '')
      .digest('base64url')
    const isSame = asked?.get('code_challenge') === proof && asked.get('redirect_uri') === form.redirect_uri
    return codes.delete(form.code ?? '') && isSame ? issue(asked.get('scope') ?? '') : refuse('invalid_grant')
  }

  const authority = await startSite(async (request) => {
    const { origin, pathname, searchParams: query } = new URL(request.url)
    if (pathname === '/token') return token(request)
    if (pathname === '/register') {
      const [client_id, asked] = [randomUUID(), await request.json()]
      redirects.set(client_id, asked.redirect_uris[0])
      return Response.json({ ...asked, client_id }, { status: 201 })
    }
    if (pathname === '/authorize') {
      const [code, back] = [randomUUID(), query.get('redirect_uri')]
      if (!client && redirects.get(query.get('client_id') ?? '') !== back) return refuse('invalid_request')
      codes.set(code, query)
      return Response.redirect(`${back}?code=${code}&state=${query.get('state')}`)
    }
    return Response.json({
      issuer: origin,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      registration_endpoint: client ? undefined : `${origin}/register`,
      response_types_supported: ['code'],
      code_challenge_methods_supported: ['S256'],
      ...metadata,
    })
  })

  const server = sessionServer()
  const site = await startSite((request) => {
    if (request.url.endsWith('/about'))
      return Response.json({ resource: url, authorization_servers: [authority.origin] })
    const scope = access.get(request.headers.get('authorization')?.replace('Bearer ', '') ?? '')
    if (scope?.split(' ').includes(state.scope)) return server.answer(request)
    const lack = scope === undefined ? '' : 'error="insufficient_scope", '
    const challenge = `Bearer ${lack}resource_metadata="${site.origin}/about", scope="${state.scope}"`
    return new Response(null, { status: lack ? 403 : 401, headers: { 'www-authenticate': challenge } })
  })
  const url: string = `${site.origin}/mcp`
  return { url, site, authority, state, access, refresh, calls: server.calls }
}
