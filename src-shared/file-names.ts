/** Kinds that their apps only show. Those made to hold macros or scripts, such as .xlsm and .svg, are not among them. */
const DOCUMENT = /\.(pdf|docx|xlsx|pptx|od[tsp]|png|jpe?g|gif|webp|bmp|avif)$/i

export function opensInOwnApp(path: string): boolean {
  return DOCUMENT.test(path)
}

export function isTableName(path: string): boolean {
  return /\.(csv|tsv|tab)$/i.test(path)
}

export function isMarkdownName(path: string): boolean {
  return /\.(md|markdown)$/i.test(path)
}

export function isSvgName(path: string): boolean {
  return /\.svg$/i.test(path)
}
