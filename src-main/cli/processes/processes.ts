import { allItems } from '@shared/page'
import type { Trust } from '@shared/permissions'
import type { ActiveProcess, ProcessSummary } from '@shared/processes'
import type { Service } from '../../service/service'
import { isInProcessFolder } from '../../trust/offer'
import type { ListOptions } from '../commands/options'
import { EXIT } from '../exit-codes'
import { inFolder } from '../in-folder'
import { print, printJson, printLines, warn } from '../print'
import { unlessInterrupted } from '../with-service'
import { describeProcess } from './package-text'
import { commandLineRef } from './process-ref'
import { activeHeading, activeLines, isActive, processTable } from './process-text'

const UNTRUSTED = 'This folder has processes of its own. They count once you trust it, with "loom trust".'

interface Listing {
  processes: ProcessSummary[]
  active: ActiveProcess
  hasUntrusted: boolean
}

export function listProcesses(options: ListOptions): Promise<number> {
  return inFolder(options, async (service, workspace, interrupted) => {
    const active = await unlessInterrupted(service.call('processes.active', { workspace }), interrupted)
    if (!active) return EXIT.interrupted
    const listing = await readListing(service, workspace, active)
    if (!options.json) return printLines(listLines(listing, '"loom process use NAME"'))
    if (listing.hasUntrusted) warn(UNTRUSTED)
    return printJson(listing.processes.map((each) => ({ ...each, active: isActive(each, listing.active) })))
  })
}

export function showProcess(given: string, options: ListOptions): Promise<number> {
  return inFolder(options, async (service, workspace) => {
    const name = await commandLineRef(given, workspace)
    const detail = await service.call('processes.get', { name, workspace })
    if (options.json) printJson(detail)
    else print(describeProcess(detail))
    return detail.definition ? EXIT.done : EXIT.usage
  })
}

export function useProcess(given: string, options: ListOptions): Promise<number> {
  return inFolder(options, async (service, workspace, interrupted) => {
    const process = await commandLineRef(given, workspace)
    const active = await unlessInterrupted(service.call('processes.use', { workspace, process }), interrupted)
    if (!active) return EXIT.interrupted
    if (options.json) return printJson(active)
    if (active.name === null) return printLines([`No process is active in ${workspace}.`])
    return printLines([
      ...activeLines(active),
      `Conversations and new tasks in ${workspace} work with it, until "loom process use off".`,
    ])
  })
}

export async function readListing(
  service: Service,
  workspace: string,
  active: ActiveProcess,
): Promise<Listing> {
  const processes = await allItems((page) => service.call('processes.list', { workspace, ...page }))
  return { processes, active, hasUntrusted: hasUntrusted(await service.call('trust.get', { workspace })) }
}

/** `use` is how one is chosen from here. */
export function listLines({ processes, active, hasUntrusted }: Listing, use: string): string[] {
  const mark = processes.some((each) => isActive(each, active)) ? '* ' : ''
  const state =
    active.name === null
      ? `None is active. ${use} chooses one.`
      : `${mark}${activeHeading(active)}${active.problem === null ? '' : ' cannot be used.'}`
  return [...processTable(processes, active), '', state, ...(hasUntrusted ? [UNTRUSTED] : [])]
}

function hasUntrusted({ state, files }: Trust): boolean {
  return state !== 'trusted' && files.some(({ path }) => isInProcessFolder(path))
}
