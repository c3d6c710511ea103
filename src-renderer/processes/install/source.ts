import type { Input } from '@shared/contract'
import { MAX_UPLOAD_BYTES, UPLOAD_TOO_LARGE } from '@shared/packages'
import type { PackageOrigin } from '@shared/processes'
import { toBase64 } from '../../ui/base64'

/** The install form's fields. `file` is one that has no path which the engine could read. */
export interface Source {
  source: string
  ref: string
  subfolder: string
  file?: File
  /** For the update of a skill, whose source may have more. */
  skills?: string[]
}

export const NO_SOURCE: Source = { source: '', ref: '', subfolder: '' }

export function sourceOfOrigin({ source, ref, subfolder }: PackageOrigin): Source {
  return { source, ref: ref ?? '', subfolder: subfolder ?? '' }
}

export function sourceOfFile(file: File): Pick<Source, 'source' | 'file'> {
  const path = window.loom?.pathOf(file)
  return path ? { source: path, file: undefined } : { source: file.name, file }
}

export async function requestFor({
  source,
  ref,
  subfolder,
  file,
  skills,
}: Source): Promise<Input<'packages.review'>> {
  return {
    source,
    ref: ref.trim() || undefined,
    subfolder: subfolder.trim() || undefined,
    skills,
    upload: file && (await read(file)),
  }
}

async function read(file: File): Promise<string> {
  if (file.size > MAX_UPLOAD_BYTES) throw new Error(UPLOAD_TOO_LARGE)
  return toBase64(file).catch((cause: unknown) => {
    throw new Error(
      `${file.name} cannot be read. A browser cannot send a folder: pack it as an archive, or type its path.`,
      { cause },
    )
  })
}
