import type { Trust } from '@shared/permissions'
import { type Config, loadConfig } from '../config/config'
import type { WrittenServer } from '../config/mcp/server'
import { overlay } from '../config/overlay'
import { LoomError } from '../errors'
import type { Store } from '../store/store'
import { isInProcessFolder, type Offer, readOffer, WORKSPACE_CONFIG } from '../trust/offer'
import { reviewOf } from '../trust/review'
import { recordOf, standingOf } from '../trust/standing'

export interface WorkspaceConfig {
  /** What holds in the workspace. Its rules are the user's. */
  config: Config
  /** The workspace's own rules, as far as they hold. */
  ownRules: Pick<Config['permissions'], 'allow' | 'ask' | 'deny'>
  offer: Offer
  trust: Trust['state']
  userServers: WrittenServer[]
  /** Whether the servers in `offer` may start. */
  serversTrusted: boolean
  warnings: string[]
}

const NO_RULES = { allow: [], ask: [], deny: [] }

/** The one door for a workspace's own settings: none passes unless the user has accepted it as it is now. */
export class Configs {
  private readonly home: string
  private readonly store: Store
  private version = 0

  constructor(home: string, store: Store) {
    this.home = home
    this.store = store
  }

  /** Without a workspace, the user's config alone. */
  async load(workspace?: string): Promise<WorkspaceConfig> {
    const { config: user, mcp, warnings: usersWarnings } = await loadConfig(this.home)
    const offer = await this.offerOf(workspace, user)
    const accepted =
      workspace && offer.files.length > 0 ? await this.store.trust.accepted(workspace) : undefined
    const { state: trust, serversWait, hashes } = standingOf(offer, accepted)
    const serversTrusted = trust === 'trusted' && !serversWait
    const warnings = serversTrusted ? [...usersWarnings, ...offer.warnings] : usersWarnings
    const alone = {
      config: user,
      ownRules: NO_RULES,
      offer,
      trust,
      userServers: mcp.servers,
      serversTrusted,
      warnings,
    }
    const { own } = offer
    if (!own) return alone
    if (alone.trust === 'trusted') {
      const config = overlay(user, own)
      return { ...alone, config, ownRules: own.config.permissions, warnings: [...warnings, ...own.warnings] }
    }
    // A change to some other file must not be a way to shake off the limits that the user accepted.
    const hash = offer.files.find(({ path }) => path === WORKSPACE_CONFIG)?.hash
    const holds = hashes.get(WORKSPACE_CONFIG) === hash
    return holds ? { ...alone, ownRules: { ...own.config.permissions, allow: [] } } : alone
  }

  /** For a turn: loads once, and again after this Loom has changed a rule, a server or the trust. */
  follow(workspace: string): () => Promise<WorkspaceConfig> {
    let loaded: { version: number; config: Promise<WorkspaceConfig> } | undefined
    return () => {
      if (loaded?.version !== this.version) loaded = { version: this.version, config: this.load(workspace) }
      return loaded.config
    }
  }

  changed(): void {
    this.version++
  }

  async review(workspace: string): Promise<Trust> {
    const { offer, userServers } = await this.load(workspace)
    return reviewOf(
      workspace,
      offer,
      await this.store.trust.accepted(workspace),
      await this.processEffects(workspace, offer),
      userServers.map(({ name }) => name),
    )
  }

  async accept(workspace: string, digest: string): Promise<void> {
    const { offer } = await this.load(workspace)
    if (offer.digest !== digest) {
      throw new LoomError(
        'stale_file',
        "The folder's settings changed while you looked at them. Review them again.",
      )
    }
    if (offer.problem !== undefined) throw new LoomError('bad_config', offer.problem)
    await this.store.trust.accept(workspace, recordOf(offer))
    this.changed()
  }

  async revoke(workspace: string): Promise<void> {
    await this.store.trust.revoke(workspace)
    this.changed()
  }

  /** The window reviews each folder that it opens, and few have processes, so the format loads on first use. */
  private async processEffects(workspace: string, { files }: Offer): Promise<Trust['effects']> {
    if (!files.some(({ path }) => isInProcessFolder(path))) return []
    const { offerEffects } = await import('../processes/offer-effects')
    return offerEffects(this.home, workspace, files)
  }

  private async offerOf(workspace: string | undefined, user: Config): Promise<Offer> {
    if (workspace === undefined) return { files: [], servers: [], warnings: [], digest: '' }
    return readOffer(workspace, this.home, Object.keys(user.models))
  }
}
