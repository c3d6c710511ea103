import { isMarkdownName, isTableName } from '@shared/file-names'
import { File, FileCode, FileImage, FileSpreadsheet, FileText } from 'lucide-react'
import type { ReactNode } from 'react'

const CODE =
  /\.([cm]?[jt]sx?|jsonc?|ya?ml|toml|xml|html?|s?css|py|rb|go|rs|java|kt|swift|c|cc|cpp|h|hpp|cs|php|sh|ps1|sql|vue|svelte|ipynb)$/i

export function isImageName(path: string): boolean {
  return /\.(png|jpe?g|gif|webp|bmp|avif|ico|svg)$/i.test(path)
}

export function FileIcon({ path }: { path: string }): ReactNode {
  if (CODE.test(path)) return <FileCode />
  if (isImageName(path)) return <FileImage />
  if (isTableName(path) || /\.(xls[xm]?|ods)$/i.test(path)) return <FileSpreadsheet />
  return isMarkdownName(path) || /\.(txt|pdf|docx?|pptx?|odt)$/i.test(path) ? <FileText /> : <File />
}
