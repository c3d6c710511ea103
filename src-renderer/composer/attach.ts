import { MAX_FILE_BYTES, MAX_FILE_MB } from '@shared/composer'
import type { AttachedFile } from '@shared/messages'
import { messageOf, sizeInWords } from '@shared/words'
import { call } from '../client/call'
import { useSessions } from '../sessions/store'
import { announce } from '../ui/announce'
import { toBase64 } from '../ui/base64'
import { prepareImage } from './images'
import { addWord } from './mention'
import { type Draft, draftOf, editDraft, excessOf } from './store'

const MAX_AT_ONCE = 50
const MAX_PROBLEMS_SHOWN = 4

/** For a paste, a drop or a pick. One that is refused does not keep the others out. */
export async function attachFiles(key: string, files: File[]): Promise<void> {
  if (files.length > MAX_AT_ONCE)
    return editDraft(key, { error: `Attach ${MAX_AT_ONCE} files at most at once, or mention their folder.` })
  const { workspace } = useSessions.getState()
  const added: string[] = []
  const problems: string[] = []
  editDraft(key, { error: null, preparing: draftOf(key).preparing + 1 })
  for (const file of files) {
    await attach(key, workspace, file).then(
      () => added.push(file.name),
      (error) => problems.push(messageOf(error)),
    )
  }
  const more = problems.splice(MAX_PROBLEMS_SHOWN).length
  if (more > 0) problems.push(`${more} more could not be attached either.`)
  editDraft(key, {
    preparing: draftOf(key).preparing - 1,
    ...(problems.length > 0 && { error: problems.join('\n') }),
  })
  if (added.length > 0) announce(`Added ${added.join(', ')} to the message.`)
}

async function attach(key: string, workspace: string | null, file: File): Promise<void> {
  function add(patch: Partial<Draft>): void {
    const excess = excessOf({ ...draftOf(key), ...patch })
    if (excess) throw refusal(file, excess)
    editDraft(key, patch)
  }

  // An SVG is text to a model.
  if (file.type.startsWith('image/') && file.type !== 'image/svg+xml') {
    const image = await prepareImage(file)
    return add({ images: [...draftOf(key).images, image] })
  }
  const path = window.loom?.pathOf(file)
  const found = path && workspace !== null ? await call('composer.locate', { workspace, path }) : undefined
  if (found?.mention) return addWord(key, found.mention)
  if (found?.is_folder) throw refusal(file, 'It is a folder outside the workspace. Attach its files instead.')
  const attached = await readOutside(file)
  const { files } = draftOf(key)
  const isThere = files.some(({ name, text }) => name === attached.name && text === attached.text)
  if (!isThere) add({ files: [...files, attached] })
}

async function readOutside(file: File): Promise<AttachedFile> {
  if (file.size > MAX_FILE_BYTES) {
    const limit = `It has ${sizeInWords(file.size)}, and the limit is ${MAX_FILE_MB} MB.`
    throw refusal(file, `${limit} Copy it into the workspace, where the model can read it in parts.`)
  }
  const data = await toBase64(file).catch((cause: unknown) => {
    throw refusal(file, 'It cannot be read. If it is a folder, attach its files instead.', cause)
  })
  return call('composer.read_file', { name: file.name || 'Pasted file', data })
}

function refusal({ name }: File, why: string, cause?: unknown): Error {
  return new Error(`${name} is not attached. ${why}`, { cause })
}
