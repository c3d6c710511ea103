import {
  auth,
  computeScopeUnion,
  type FetchLike,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  OAuthError,
  type OAuthTokens,
  refreshAuthorization,
  RegistrationRejectedError,
  type StoredOAuthClientInformation,
} from '@modelcontextprotocol/client'
import { inWords, Trouble } from '../trouble'
import type { Launch } from '../entry'
import type { Callback } from './callback'
import { type Grant, grantOf } from './grant'

const PASSING = ['server_error', 'temporarily_unavailable', 'too_many_requests']

/** What a server said when it asked for a sign-in. */
export interface Challenge {
  resourceMetadataUrl?: URL
  scope?: string
  error?: string
}

interface Request {
  url: string
  oauth: Extract<Launch, { url: string }>['oauth']
  challenge: Challenge
  /** The scope of the sign-in before. */
  granted: string | undefined
  callback: Pick<Callback, 'url' | 'state'>
}

interface Authorization {
  page: string
  /** Takes the query that the browser came back with. */
  finish(answer: URLSearchParams): Promise<Grant>
}

/** What the SDK hands over on its way. Nothing is stored until the sign-in is whole. */
interface Kept {
  client?: StoredOAuthClientInformation
  discovery?: OAuthDiscoveryState
  verifier?: string
  resource?: string
  page?: URL
  tokens?: OAuthTokens
}

export async function authorize(request: Request, fetchFn: FetchLike): Promise<Authorization> {
  const { url, oauth, challenge, granted } = request
  const { client_id, client_secret } = oauth
  const kept: Kept = { client: client_id === undefined ? undefined : { client_id, client_secret } }
  const provider = providerFor(request, kept)
  const scope =
    challenge.error === 'insufficient_scope'
      ? computeScopeUnion(oauth.scope, granted, challenge.scope)
      : (oauth.scope ?? challenge.scope)
  const options = { serverUrl: url, resourceMetadataUrl: challenge.resourceMetadataUrl, scope, fetchFn }
  await auth(provider, options).catch((error: unknown) => {
    throw kept.discovery && !kept.client ? unregistered(kept.discovery, error) : error
  })
  const { page } = kept
  if (page?.protocol !== 'https:' && page?.protocol !== 'http:') {
    throw new Error('Its sign-in page is not a web address.')
  }
  return {
    page: page.href,
    async finish(answer) {
      const authorizationCode = answer.get('code')
      if (!authorizationCode) {
        throw new Error(answer.get('error_description') ?? answer.get('error') ?? 'no code came back')
      }
      await auth(provider, { ...options, authorizationCode, iss: answer.get('iss') ?? undefined })
      const { client, discovery, resource, tokens } = kept
      if (!client || !discovery || !tokens) throw new Error('no token came back')
      const { authorizationServerUrl: authority, authorizationServerMetadata: metadata } = discovery
      const asked = page.searchParams.get('scope') ?? undefined
      return grantOf({ authority, metadata, resource, client, scope: asked }, tokens)
    },
  }
}

/** Undefined where the sign-in is over. A failure that may pass leaves it as it is. */
export async function refresh(grant: Grant, fetchFn: FetchLike): Promise<Grant | undefined> {
  const { authority, metadata, resource, client: clientInformation, refresh_token: refreshToken } = grant
  if (refreshToken === undefined) return undefined
  try {
    const options = { metadata, clientInformation, refreshToken, resource, fetchFn }
    return grantOf(grant, await refreshAuthorization(authority, options))
  } catch (error) {
    if (error instanceof OAuthError && !PASSING.includes(error.code)) return undefined
    const message = `Its sign-in could not be renewed: ${inWords(error)}. Try again later, or sign in anew.`
    throw new Trouble(message, { isUnsent: true, cause: error })
  }
}

function providerFor({ callback }: Request, kept: Kept): OAuthClientProvider {
  return {
    redirectUrl: callback.url,
    clientMetadata: {
      client_name: 'Loom',
      redirect_uris: [callback.url],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    // It would print to the terminal. Each failure comes as an error too.
    sdkLogger: { warn: () => undefined },
    state: () => callback.state,
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    codeVerifier: () => kept.verifier ?? '',
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    saveResourceUrl: (resource) => void (kept.resource = resource),
    redirectToAuthorization: (page) => void (kept.page = page),
    tokens: () => undefined,
    saveTokens: (tokens) => void (kept.tokens = tokens),
  }
}

function unregistered(
  { authorizationServerMetadata: metadata }: OAuthDiscoveryState,
  error: unknown,
): unknown {
  const isRefused = error instanceof RegistrationRejectedError
  if (!metadata && isRefused)
    return new Error('It offers no sign-in. If it takes a token, put that in its "headers".')
  if (!isRefused && (!metadata || metadata.registration_endpoint)) return error
  return new Error(
    `It does not let Loom register itself (${inWords(error)}). Register a client with its makers, and give "client_id" and "callback_port" under "oauth".`,
  )
}
