import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { PackageFile } from '@shared/packages'
import type { BundledTool } from '@shared/processes'
import { MB } from '../../workspace/file-state'
import { decodeText } from '../../workspace/text'
import { JAVASCRIPT, OTHER_CODE } from './code-signs'
import { headOf } from './folder'
import type { StagedPackage } from './stage'

const SHOWN_BYTES = { each: MB / 4, all: 2 * MB }
const PROGRAM_START = /^(#!|\x7fELF|\0asm|[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe)/
/** `require` runs a file with any ending. */
const RELATIVE_IMPORT =
  /\b(?:from|import|require)[\s(]{0,100}['"`]\.\.?\/(?:[^'"`\n]{0,300}\/)?([^'"`\n/]{1,255})['"`]/g

/** Every file, with its text as far as the limit goes. Code has the first claim to that. */
export async function shownFiles(
  { folder, files }: Pick<StagedPackage, 'folder' | 'files'>,
  tools: BundledTool[],
  share = 1,
): Promise<PackageFile[]> {
  const shown = files.map(({ path, bytes }): PackageFile => ({ path, bytes, is_code: false, text: null }))
  const toolFiles = new Set(tools.map(({ file }) => file))
  const others = shown.filter(({ path }) => !toolFiles.has(path))
  const imported = new Set<string | undefined>()
  let room = SHOWN_BYTES.all * share

  function noteImports(code: string | null): void {
    for (const [, name] of (code ?? '').matchAll(RELATIVE_IMPORT))
      if (!name?.endsWith('.json')) imported.add(name)
  }
  async function show(file: PackageFile): Promise<void> {
    if (file.bytes > Math.min(SHOWN_BYTES.each, room)) return
    file.text = (await decodeText(await readFile(join(folder, file.path))))?.text ?? null
    if (file.text !== null) room -= file.bytes
  }

  for (const { code } of tools) noteImports(code)
  for (const file of others) {
    file.is_code =
      JAVASCRIPT.test(file.path) ||
      OTHER_CODE.test(file.path) ||
      PROGRAM_START.test(await headOf(join(folder, file.path), 4))
    if (!file.is_code) continue
    await show(file)
    noteImports(file.text)
  }
  for (const file of others.filter(({ is_code }) => !is_code)) {
    file.is_code = imported.has(file.path.split('/').at(-1))
    await show(file)
  }
  return shown
}
