import { createHash } from 'node:crypto'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { type AttachedFile, MAX_FILE_CHARS } from '@shared/messages'
import { LoomError } from '../../errors'
import { hideKeys } from '../../known-keys'
import type { Engine } from '../engine'
import { outputFolderOf } from '../history/outputs'
import { textOfFile } from './file-text'

const WAY_OUT = 'Copy it into the workspace, where the model can open it with its tools.'

/** Refuses now what could not reach the model later. */
export async function readOutsideFile(engine: Engine, name: string, bytes: Buffer): Promise<AttachedFile> {
  const refusal = (why: string): LoomError =>
    new LoomError('invalid_input', `${name} is not attached: ${why}`)
  const file = await textOfFile(engine, name, bytes, MAX_FILE_CHARS)
  if ('problem' in file) throw refusal(file.isBroken ? file.problem : `${file.problem} ${WAY_OUT}`)
  if (file.text.trim() === '') throw refusal('it is empty.')
  if (file.text.length > MAX_FILE_CHARS) throw refusal(`it has over 500,000 characters. ${WAY_OUT}`)
  return { name, text: file.text }
}

/** Puts the text where the session's tools may read it, and where it is deleted with the session. Gives the path. */
export async function keepOutsideFile({ home }: Engine, sessionId: string, text: string): Promise<string> {
  const folder = outputFolderOf(home, sessionId)
  const path = join(folder, `attached-${createHash('sha256').update(text).digest('hex').slice(0, 12)}.txt`)
  await mkdir(folder, { recursive: true, mode: 0o700 })
  await writeFile(path, hideKeys(text), { mode: 0o600 })
  return path
}
