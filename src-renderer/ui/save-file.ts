/** Some browsers read the file only after they have asked the user about it. */
const KEPT_MS = 300_000

/** A download. Electron asks where to put it, and a browser does as it is set to. */
export function saveFile(name: string, content: BlobPart): void {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  link.download = name
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS)
}
