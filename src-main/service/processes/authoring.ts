import type { Output, ParsedInput } from '@shared/contract'
import { loadConfig } from '../../config/config'
import { renameDefaultProcess } from '../../config/edit-config'
import { hasCode } from '../../errors'
import { oneAtATime } from '../../one-at-a-time'
import { checkText } from '../../processes/authoring/check'
import { createPackage, templateFor } from '../../processes/authoring/create'
import { jsonSchema } from '../../processes/authoring/json-schema'
import { ownProcess, requireFreeName, type Saved, saveProcess } from '../../processes/authoring/save'
import { DEFINITION_FILE, listProcesses, userProcesses } from '../../processes/catalog'
import { type CatalogEntry, readProcess } from '../../processes/entries'
import { detailOf } from '../../processes/summary'
import { resolvePath } from '../../workspace/paths'
import type { Engine } from '../engine'
import { workspaceFilter } from '../folders'

export { jsonSchema, templateFor }

type Parts = Pick<Engine, 'home' | 'processes'>

export async function check(
  engine: Parts,
  request: ParsedInput<'authoring.check'>,
): Promise<Output<'authoring.check'>> {
  const { process: ref, text } = request
  const workspace = await workspaceFilter(request.workspace)
  // A text is saved among the user's own, whatever a workspace has of that name.
  const own = ref !== undefined && text !== undefined ? await ownProcess(engine.home, ref) : undefined
  const found = own ?? (ref === undefined ? undefined : await findToCheck(engine, ref, workspace))
  if (found && text === undefined) return checkEntry(found)
  const checked = await checkText(text ?? '', found?.source.file ?? DEFINITION_FILE, found)
  return { name: checked.name ?? null, findings: checked.findings }
}

async function checkEntry(entry: CatalogEntry): Promise<Output<'authoring.check'>> {
  const { name, text, source } = entry
  if (text === '') return { name, findings: entry.findings }
  const { findings, besides } = await checkText(text, source.file ?? `${name}.yaml`, entry)
  // The catalog knows of another file with its name.
  const ofPlace = entry.findings.filter(({ key, severity }) => key === 'name' && severity === 'warning')
  return { name, findings: [...ofPlace, ...findings, ...besides] }
}

/** A check trusts nothing, so here a name may also be a folder's, or that of a process not yet trusted. */
async function findToCheck(
  { home, processes }: Parts,
  ref: string,
  workspace?: string,
): Promise<CatalogEntry> {
  try {
    return await processes.find(ref, workspace)
  } catch (error) {
    if (workspace === undefined || !hasCode(error, 'not_found')) throw error
    const entry =
      (await readProcess((await resolvePath(workspace, ref)).absolute, 'path')) ??
      (await listProcesses({ home, workspace, trusted: true })).find(({ name }) => name === ref)
    if (!entry) throw error
    return entry
  }
}

export function create(
  { home, processes }: Parts,
  { name, parent }: ParsedInput<'authoring.create'>,
): Promise<Output<'authoring.create'>> {
  const own = userProcesses(home)
  return oneAtATime(own, async () => {
    const place = (await workspaceFilter(parent)) ?? own
    if (place === own) await requireFreeName(home, name)
    const made = await createPackage(name, place)
    processes.changed()
    return made
  })
}

export function save(
  engine: Parts,
  { text, replaces }: ParsedInput<'authoring.save'>,
): Promise<Output<'authoring.save'>> {
  const { home, processes } = engine
  return oneAtATime(userProcesses(home), async () => {
    // Choices follow a new name only if the config can be read, so a broken one is refused before anything changes.
    await loadConfig(home)
    const saved = await saveProcess(home, text, replaces)
    await moveChoices(engine, saved)
    processes.changed()
    return detailOf(await processes.find(saved.name))
  })
}

async function moveChoices({ home, processes }: Parts, { name, file, earlier }: Saved): Promise<void> {
  if (!earlier || earlier.name === name) return
  await processes.gone(earlier.name, name)
  if (earlier.source.file !== null && earlier.source.file !== file)
    await processes.gone(earlier.source.file, file)
  const isLeft = (await listProcesses({ home })).some((entry) => entry.name === earlier.name)
  if (!isLeft) await renameDefaultProcess(home, earlier.name, name)
}
