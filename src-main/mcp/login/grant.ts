import { createHash } from 'node:crypto'
import type { OAuthTokens } from '@modelcontextprotocol/client'
import { z } from 'zod'
import type { Keys } from '../../config/keys'
import { rememberKey } from '../../known-keys'
import { parseJson } from '../../parse-json'

/** A token is renewed once this much of its life has passed. */
const USEFUL_LIFE = 0.9

/** What a sign-in leaves. It names who gave it, so its refresh token goes nowhere else, whatever a server says later. */
const Grant = z.object({
  authority: z.string(),
  metadata: z
    .object({
      issuer: z.string(),
      authorization_endpoint: z.string(),
      token_endpoint: z.string(),
      response_types_supported: z.array(z.string()),
      token_endpoint_auth_methods_supported: z.array(z.string()).optional(),
    })
    .optional(),
  resource: z.string().optional(),
  client: z.object({
    client_id: z.string(),
    client_secret: z.string().optional(),
    token_endpoint_auth_method: z.string().optional(),
  }),
  access_token: z.string(),
  refresh_token: z.string().optional(),
  scope: z.string().optional(),
  renew_at: z.number().optional(),
})
export type Grant = z.infer<typeof Grant>
export type Origin = Pick<Grant, 'authority' | 'metadata' | 'resource' | 'client' | 'scope'>

export function grantOf(origin: Origin, tokens: OAuthTokens): Grant {
  const renew_at = tokens.expires_in ? Date.now() + tokens.expires_in * 1000 * USEFUL_LIFE : undefined
  return Grant.parse({ ...origin, ...tokens, renew_at })
}

/** The grant for one address, kept as one of Loom's keys. */
export class StoredGrant {
  readonly #keys: Keys
  readonly #name: string
  /** An address may itself hold a secret, which the key file must not when there is a keychain. */
  readonly #server: string

  constructor(keys: Keys, url: string) {
    this.#keys = keys
    this.#server = createHash('sha256').update(url).digest('hex')
    this.#name = `MCP sign-in at ${new URL(url).host}: ${this.#server.slice(0, 12)}`
  }

  async exists(): Promise<boolean> {
    return (await this.#keys.where(this.#name, this.#server)) !== undefined
  }

  /** Read anew each time, as another Loom may have renewed it. */
  async read(): Promise<Grant | undefined> {
    const key = await this.#keys.get(this.#name, this.#server)
    const grant = Grant.safeParse(parseJson(Buffer.from(key ?? '', 'base64').toString())).data
    if (grant) hide(grant)
    return grant
  }

  write(grant: Grant): Promise<void> {
    hide(grant)
    return this.#keys.set(this.#name, this.#server, Buffer.from(JSON.stringify(grant)).toString('base64'))
  }

  remove(): Promise<void> {
    return this.#keys.remove(this.#name)
  }
}

function hide({ access_token, refresh_token, client }: Grant): void {
  for (const secret of [access_token, refresh_token, client.client_secret]) rememberKey(secret)
}
