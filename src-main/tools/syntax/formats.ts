import { extname } from 'node:path'
import { languageOf } from '../code/languages'

export type DataFormat = 'JSON' | 'JSON Lines' | 'YAML' | 'CSV' | 'TSV'

const DATA_FORMATS = new Map<string, DataFormat>([
  ['.json', 'JSON'],
  ['.jsonc', 'JSON'],
  ['.geojson', 'JSON'],
  ['.ipynb', 'JSON'],
  ['.webmanifest', 'JSON'],
  ['.jsonl', 'JSON Lines'],
  ['.ndjson', 'JSON Lines'],
  ['.yaml', 'YAML'],
  ['.yml', 'YAML'],
  ['.csv', 'CSV'],
  ['.tsv', 'TSV'],
])

export function dataFormatOf(path: string): DataFormat | undefined {
  return DATA_FORMATS.get(extname(path).toLowerCase())
}

/** Whether the name alone promises a format that can be parsed. */
export function hasKnownFormat(path: string): boolean {
  return (dataFormatOf(path) ?? languageOf(path, '')) !== undefined
}
