import { join } from 'node:path'
import { isSensitive } from '../../../policy/sensitive'
import { isInside } from '../../../workspace/paths'
import { hasDocumentName, isOfficeLock } from '../../files/file-kind'
import { runRipgrep } from '../../files/ripgrep'
import type { ToolContext } from '../../tool'

/** Neither documents nor secrets. They are most of a large folder, and ripgrep passes over them much faster. */
const NO_CODE = [
  '--type-add=code:include:c,cpp,csharp,css,go,html,java,js,markdown,php,py,rust,ts',
  '--type-add=code:*.map',
  '--type-not=code',
]

export interface Survey {
  /** Absolute, and sorted. */
  documents: string[]
  /** Whether the folder has files that only an approval opens. They are never looked into. */
  hasSecrets: boolean
}

export interface SurveyRequest {
  folder: string
  /** ripgrep's flags for file types. */
  types: string[]
  matches(path: string): boolean
  /** The survey ends early once this is false. */
  needed(): boolean
}

/** What a search of a folder's text files does not reach, by the names alone. */
export async function surveyFolder(
  { folder, types, matches, needed }: SurveyRequest,
  context: ToolContext,
): Promise<Survey> {
  const survey: Survey = { documents: [], hasSecrets: false }
  await runRipgrep({
    args: ['--files', ...types, ...NO_CODE],
    folder,
    separator: '\0',
    signal: context.signal,
    take(record) {
      const path = join(folder, record.toString())
      if (
        hasDocumentName(path) &&
        !isOfficeLock(path) &&
        matches(path) &&
        !context.isOffLimits(path, folder)
      ) {
        survey.documents.push(path)
      } else if (!survey.hasSecrets && isSensitive(path) && !isInside(context.home, path)) {
        survey.hasSecrets = matches(path) && context.isOffLimits(path, folder)
      }
      return needed()
    },
  })
  survey.documents.sort()
  return survey
}
