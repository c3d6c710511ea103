import { mkdir, rm } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { messageOf } from '../errors'
import type { Enclosure, Entrance, Launch } from '../shell/enclosure'
import { displayPath, isInside } from '../workspace/paths'
import { planAftercare } from './aftercare'
import { CellNetwork } from './cell-network'
import { realPathOf } from './disk'
import { cacheVariables, gitIgnoring, npmrcWithoutLogins } from './furnish'
import type { GatewayOptions } from './gateway'
import { hiddenEnvNote } from './hints'
import { listeningPorts } from './listening-ports'
import type { Programs } from './probe'
import { type Git, gitAt, repositoryOf } from './repository'
import { makeScratch } from './scratch'
import { SecretFiles } from './secret-files'
import { isUnlocked, planWalls, type Site } from './walls'

/** The commonest of git's commands never do, and a change during those stays the user's. */
const MAY_CONFIGURE_GIT =
  /(?<![\w.-])(gh\s|git\s+(?!\s|(status|diff|log|show|add|commit|stash|grep|ls-files|rev-parse)\b))/

/** Whose command it is, and what it may reach. */
export interface Occupant extends Pick<
  Site,
  'workspace' | 'home' | 'outputFolder' | 'packageFolder' | 'skillFolders' | 'unlocked'
> {
  reach: GatewayOptions['reach']
}

/** Builds a sandbox for each command, and keeps what the commands of a workspace or a session share. */
export class Cells {
  private readonly programs: Programs
  private readonly git: Git | undefined
  private readonly secrets = new Map<string, SecretFiles>()
  /** Each with its session's output folder, which tells the sessions apart. */
  private readonly networks = new Map<CellNetwork, string>()
  /** The sessions that have heard of a hidden .env, likewise. */
  private readonly told = new Set<string>()

  constructor(programs: Programs) {
    this.programs = programs
    this.git = gitAt(programs.git)
  }

  async open(occupant: Occupant, launch: Launch): Promise<Enclosure> {
    const { workspace, home, outputFolder, packageFolder, skillFolders, unlocked } = occupant
    const { background, command, onNote } = launch
    const scratch = await makeScratch(workspace)
    const network = new CellNetwork(
      launch,
      (destination) => occupant.reach(destination),
      () => [...this.networks].filter(([, owner]) => owner === outputFolder).map(([each]) => each),
    )
    this.networks.set(network, outputFolder)
    const release = async (): Promise<void> => {
      this.networks.delete(network)
      await network.close()
      await rm(scratch.folder, { recursive: true, force: true })
    }

    try {
      await mkdir(home, { recursive: true, mode: 0o700 })
      const [repository, secretFiles, listening] = await Promise.all([
        repositoryOf(workspace),
        this.secretsOf(workspace).list(),
        // The system takes some milliseconds to list them, so this goes on beside the search.
        this.programs.linux && listeningPorts('self'),
      ])
      // During a long background command, a change may well be the user's, so none is taken back.
      const configurable = !background && MAY_CONFIGURE_GIT.test(command)
      const site = {
        workspace,
        home,
        outputFolder,
        packageFolder,
        skillFolders,
        unlocked,
        repository,
        secretFiles,
        scratch,
        configurable,
      }
      const aftercare = background ? undefined : await planAftercare(site, this.git)
      return {
        ...(await this.enter(site, launch, network, [...(listening?.keys() ?? [])])),
        waitedMs: () => network.gateway.waitedMs(),
        async close() {
          const failed = (error: unknown): string[] => [
            `[Loom could not check the protected files: ${messageOf(error)}]`,
          ]
          for (const note of (await aftercare?.().catch(failed)) ?? []) onNote(note)
          await release()
        },
      }
    } catch (error) {
      await release()
      throw error
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.networks.keys()].map((network) => network.close()))
  }

  private secretsOf(workspace: string): SecretFiles {
    const secrets = this.secrets.get(workspace) ?? new SecretFiles(workspace, this.git)
    this.secrets.set(workspace, secrets)
    return secrets
  }

  private async enter(
    site: Site,
    launch: Launch,
    network: CellNetwork,
    hostPorts: number[],
  ): Promise<Entrance> {
    const { scratch, workspace } = site
    const hidden = site.secretFiles.filter(({ path }) => !isUnlocked(site, path))
    const note = hiddenEnvNote(
      launch.command,
      hidden.map(({ path }) => displayPath(workspace, path)),
    )
    if (note && !this.told.has(site.outputFolder)) {
      this.told.add(site.outputFolder)
      launch.onNote(note)
    }
    const walls = await planWalls(site)
    const [caches, ignoring, npmrc] = await Promise.all([
      cacheVariables(scratch, launch.env),
      gitIgnoring(hidden, site, walls, launch.env, this.git),
      realPathOf(join(homedir(), '.npmrc')),
    ])
    const env = { ...launch.env, ...caches, ...ignoring }
    const standIns = new Map<string, string>()
    if (npmrc && !isUnlocked(site, npmrc)) {
      const copy = await npmrcWithoutLogins(scratch, npmrc)
      env.npm_config_userconfig = copy
      // Yarn reads the file itself. In the workspace, a command could commit the copy in its place.
      if (!isInside(workspace, npmrc)) standIns.set(npmrc, copy)
    }

    const { linux } = this.programs
    if (!linux) {
      const { enterSeatbelt } = await import('./seatbelt')
      return enterSeatbelt({ ...launch, env }, walls, {
        port: await network.openOnLoopback(),
        token: network.token,
      })
    }
    const { enterBubblewrap } = await import('./bubblewrap')
    const { folder } = scratch
    return enterBubblewrap(
      linux,
      { ...launch, env },
      { walls, standIns, folder, ...(await network.openIn(folder, hostPorts)) },
    )
  }
}
