import type { Finding, PackageOrigin, ProcessSource, ProcessSummary } from '@shared/processes'
import { counted } from '@shared/words'
import { hasWords } from '../ui/has-words'

const KINDS: Record<ProcessSource['kind'], string> = {
  'built-in': 'Built in',
  user: 'Yours',
  workspace: 'This workspace',
  path: 'By path',
}

export const WHOSE: Record<ProcessSource['kind'], string> = {
  'built-in': 'the built-in',
  user: 'your',
  workspace: 'this workspace’s',
  path: 'the file’s',
}

export function kindOf({ source, installed }: Pick<ProcessSummary, 'source' | 'installed'>): string {
  return installed ? 'Installed' : KINDS[source.kind]
}

/** An update would undo edits to an installed one. */
export function isEditable({ source, installed }: ProcessSummary): boolean {
  return source.kind === 'user' && installed === null
}

/** Such as "1 error, 2 warnings". Empty where there are none. */
export function tally(findings: Finding[]): string {
  return (['error', 'warning'] as const)
    .flatMap((kind) => {
      const count = findings.filter(({ severity }) => severity === kind).length
      return count > 0 ? counted(count, kind) : []
    })
    .join(', ')
}

/** An upload has no place to be fetched from again. */
export function canUpdate(origin: PackageOrigin | null): origin is PackageOrigin {
  return origin !== null && origin.kind !== 'upload'
}

/** Each word of the query is somewhere in its name, description or tags. Hits in the name come first. */
export function search<Process extends Pick<ProcessSummary, 'name' | 'description' | 'tags'>>(
  processes: Process[],
  query: string,
): Process[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean)
  const inName = ({ name }: Process): number => words.filter((word) => name.includes(word)).length
  return processes
    .filter(({ name, description, tags }) => hasWords([name, description, ...tags].join(' '), query))
    .sort((a, b) => inName(b) - inName(a))
}

/** Joins the lines that an author broke only to fit their editor. Lists, tables and paragraphs stay. */
export function unwrapped(text: string): string {
  return text.replace(/(?<=[^\n]{60})\n(?![\s*+|#>–-]|\d+[.)] )/g, ' ')
}
